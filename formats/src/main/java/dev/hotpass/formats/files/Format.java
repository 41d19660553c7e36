package dev.hotpass.formats.files;

import dev.hotpass.analyzer.model.Clock;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.Source;
import dev.hotpass.formats.folded.FoldedReader;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.formats.input.CaptureReader;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.formats.perfdata.PerfDataReader;
import dev.hotpass.formats.perfetto.PerfettoReader;
import dev.hotpass.formats.perfscript.PerfScriptReader;
import dev.hotpass.formats.perfscript.TextHead;
import dev.hotpass.formats.pprof.PprofReader;
import dev.hotpass.formats.pprof.PprofSignature;
import dev.hotpass.formats.simpleperf.TraceReader;
import dev.hotpass.formats.simpleperf.TraceText;
import dev.hotpass.model.RecordingBuilder;
import java.io.IOException;

/** The formats that hotpass reads, told apart by content. */
public enum Format implements CaptureReader {
    SIMPLEPERF_TRACE("simpleperf", Source.Trait.TIMES, Source.Trait.UNITS, Source.Trait.LIBRARIES),
    SIMPLEPERF_TEXT("simpleperf", Source.Trait.TIMES, Source.Trait.UNITS, Source.Trait.LIBRARIES),
    PERF_DATA(
            "perf.data", Source.Trait.TIMES, Source.Trait.UNITS, Source.Trait.LIBRARIES, Source.Trait.CHECKED_SYMBOLS),
    PPROF("pprof", Source.Trait.UNITS, Source.Trait.LIBRARIES, Source.Trait.FILE_OFFSETS),
    PERFETTO("perfetto", Source.Trait.TIMES, Source.Trait.UNITS, Source.Trait.LIBRARIES),
    PERF_SCRIPT(
            "perf-script", Source.Trait.TIMES, Source.Trait.UNITS, Source.Trait.LIBRARIES, Source.Trait.FILE_OFFSETS),
    FOLDED("folded"),
    /** It says itself what it was made from, so {@link UnwoundFile} reads it whole. */
    UNWOUND("perf.data", Source.Trait.TIMES, Source.Trait.UNITS, Source.Trait.LIBRARIES, Source.Trait.CHECKED_SYMBOLS);

    @SuppressWarnings("ImmutableEnumChecker") // Its set of traits is unmodifiable.
    private final Source source;

    Format(String label, Source.Trait... traits) {
        source = Source.of(label, traits);
    }

    Source source() {
        return source;
    }

    /** Throws {@link InputException}, naming the kind of file where it can, for anything else. */
    static Format of(CaptureInput input) throws IOException {
        if (input.startsWith(TraceReader.SIGNATURE)) {
            return SIMPLEPERF_TRACE;
        }
        if (input.startsWith(UnwoundFile.SIGNATURE)) {
            return UNWOUND;
        }
        if (PerfDataReader.recognizes(input)) {
            return PERF_DATA;
        }
        if (PprofSignature.matches(input)) {
            return PPROF;
        }
        if (PerfettoReader.recognizes(input)) {
            return PERFETTO;
        }
        if (TraceText.recognizes(input)) {
            return SIMPLEPERF_TEXT;
        }
        ForeignFiles.refuse(input);
        return switch (TextHead.of(input)) {
            case TIMED_HEADERS, UNTIMED_HEADERS, BARE_HEADERS -> PERF_SCRIPT;
            case CARRIAGE_RETURNS ->
                throw input.error(
                        "line 1", "its lines end in carriage returns alone. Save it with LF or CRLF line endings.");
            case FRAMES_ONLY ->
                throw input.error(
                        "line 1",
                        "has frames but no sample headers. Print the capture again with perf script's default fields.");
            case OTHER -> FOLDED;
        };
    }

    @Override
    public void read(CaptureInput input, ReadOptions options, RecordingBuilder recording) throws IOException {
        switch (this) {
            case SIMPLEPERF_TRACE -> new TraceReader(input, options, recording).read();
            case SIMPLEPERF_TEXT -> TraceText.read(input, options, recording);
            case PERF_DATA -> new PerfDataReader(input, options, recording).read();
            case PPROF -> PprofReader.read(input, options, recording);
            case PERFETTO -> PerfettoReader.read(input, options, recording, Clock.BOOTTIME);
            case PERF_SCRIPT -> new PerfScriptReader(input, options, recording, null).read();
            case UNWOUND -> throw new IllegalStateException("an unwound file is not built up sample by sample");
            case FOLDED -> new FoldedReader(input, recording).read();
        }
    }
}
