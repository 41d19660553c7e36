package dev.hotpass.formats.files;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.formats.folded.FoldedReader;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.formats.perfscript.PerfScriptReader;
import dev.hotpass.model.Recording;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.Tables;
import dev.hotpass.model.listing.ListingSink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Lists a capture as numbered lines: its own lines if it is text, and else those of its conversion to
 * {@code perf script} text.
 */
public final class Listings {
    /** Makes the sink once the capture is open. */
    public interface Sinks {
        /**
         * @param tables those of the listed samples, which may still grow
         * @param whole null if the capture is listed while it is first read
         */
        ListingSink open(Tables tables, @Nullable Recording whole) throws IOException;
    }

    /** What a sink must know of the whole capture before its first sample. */
    public enum Foresight {
        NONE,
        THREADS,
        STACKS
    }

    private Listings() {}

    /** Returns the capture's tables and facts, and perhaps not its samples. */
    public static Recording list(Path path, ReadOptions wanted, Foresight foresight, Sinks sinks) {
        ReadOptions options = wanted.withAddresses().withTimeline();
        try (CaptureInput input = CaptureInput.open(path, options.progress())) {
            Format format = Format.of(input);
            RecordingBuilder builder = new RecordingBuilder(input.name(), true);
            builder.setSource(format.source());
            if (format == Format.PERF_SCRIPT
                    && !options.symbols().options().changesFrames()
                    && (foresight == Foresight.NONE || Files.isRegularFile(path))) {
                // Reading twice takes less time and memory than holding every line's number.
                Recording whole = switch (foresight) {
                    case NONE -> null;
                    case THREADS -> SampleHeaders.read(path, wanted);
                    case STACKS -> CaptureFiles.read(path, wanted);
                };
                new PerfScriptReader(input, options, builder, sinks.open(builder.tables(), whole)).read();
                return whole != null ? whole : CaptureFiles.finish(input, builder);
            }
            LineNumbers numbers = new LineNumbers(builder);
            Recording recording;
            if (format == Format.PERF_SCRIPT || format == Format.FOLDED) {
                if (format == Format.PERF_SCRIPT) {
                    new PerfScriptReader(input, options, builder, numbers).read();
                } else {
                    numbers.setOneLineEach(new FoldedReader(input, builder).read());
                }
                Recording read = CaptureFiles.finish(input, builder);
                recording = options.symbols()
                        .name(options.keepsWakeUpSamples() ? read : read.withoutWakeUpSamples(), false);
            } else {
                recording = CaptureFiles.read(path, input, format, options);
            }
            ListingSink sink = sinks.open(recording.tables(), recording);
            RecordingListing listing = new RecordingListing(recording, numbers);
            while (listing.advance() && sink.accept(listing)) {
                // The sink does the work.
            }
            sink.flush();
            return recording;
        } catch (IOException e) {
            throw InputException.of(CaptureInput.nameOf(path), e);
        }
    }
}
