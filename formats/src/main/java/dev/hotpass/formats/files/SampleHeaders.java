package dev.hotpass.formats.files;

import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.formats.perfscript.PerfScriptReader;
import dev.hotpass.model.Recording;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.listing.ListedSample;
import dev.hotpass.model.listing.ListingSink;
import java.io.IOException;
import java.nio.file.Path;

/** Keeps the threads, events and times of text, and lets its reader pass over the frames. */
final class SampleHeaders implements ListingSink {
    private final RecordingBuilder recording;

    private SampleHeaders(RecordingBuilder recording) {
        this.recording = recording;
    }

    /** A recording whose stacks are all empty. */
    static Recording read(Path text, ReadOptions options) throws IOException {
        try (CaptureInput input = CaptureInput.open(text, options.progress())) {
            RecordingBuilder recording = new RecordingBuilder(input.name(), options.requiresTimeline());
            recording.setSource(Format.PERF_SCRIPT.source());
            new PerfScriptReader(input, options, recording, new SampleHeaders(recording)).read();
            return CaptureFiles.finish(input, recording);
        }
    }

    @Override
    public boolean accept(ListedSample sample) {
        recording.addSample(
                StackTable.EMPTY,
                sample.thread(),
                sample.event(),
                sample.timeNanos(),
                SampleTable.NO_CPU,
                sample.weight());
        return true;
    }

    /** No frame has it. */
    @Override
    public String requiredText() {
        return "\0";
    }

    @Override
    public void flush() {}
}
