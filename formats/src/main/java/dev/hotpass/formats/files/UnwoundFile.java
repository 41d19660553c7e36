package dev.hotpass.formats.files;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.symbols.SymbolOptions;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.model.Bystanders;
import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.RecordingColumns;
import dev.hotpass.model.text.Privacy;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UTFDataFormatException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A capture after unwinding and naming, which answers without its binaries and holds no stack memory. It is zstd around a
 * line of version, the size of the raw capture, and the recording twice: with its functions recovered, and then with each
 * frame as it was recorded, less the intervals. No other tool's format holds all that our answers rest on.
 */
public final class UnwoundFile {
    public static final String NAME = "samples.unwound";
    public static final String RAW_NAME = "perf.data";
    static final String SIGNATURE = "hotpass-unwound ";
    private static final String MISSING_BINARY = "a binary that is missing: ";
    private static final String VERSION_LINE = SIGNATURE + "1\n";

    private UnwoundFile() {}

    /**
     * Unwinds and names a capture of any format. Closes {@code out}.
     *
     * @param additions gives the recording the intervals and threads that are to be kept with it
     */
    public static void write(
            Path capture, SymbolOptions symbols, UnaryOperator<Recording> additions, Privacy privacy, OutputStream out)
            throws IOException {
        try (out;
                CaptureInput input = open(capture);
                DataOutputStream data = new DataOutputStream(new BufferedOutputStream(
                        new ZstdOutputStreamNoFinalizer(out).setChecksum(true).setLong(25)))) {
            ReadOptions options = ReadOptions.defaults()
                    .withTimeline()
                    .withSymbols(symbols.withSourceLines())
                    .withWakeUpSamples();
            String name = input.name();
            Format format = Format.of(input);
            data.write(VERSION_LINE.getBytes(US_ASCII));
            data.writeLong(Files.isRegularFile(capture) ? Files.size(capture) : -1);
            Recording recovered;
            Recording listed;
            if (format == Format.UNWOUND) {
                DataInputStream in = body(input);
                readLong(input, in);
                recovered = named(parse(input, in, name, options), options, true);
                listed = named(parse(input, in, name, options), options, false).withIntervals(recovered.intervals());
                checkEnd(input, in);
            } else {
                Recording unnamed = CaptureFiles.readUnnamed(input, format, options);
                // Naming changes a recording's tables, so one of the two is a copy.
                listed = options.symbols().name(copyOf(unnamed, name), false).withIntervals(unnamed.intervals());
                recovered = options.symbols().name(unnamed, true);
            }
            RecordingColumns.write(Bystanders.unnamedIn(additions.apply(recovered)), name, privacy, data);
            RecordingColumns.write(
                    Bystanders.unnamedIn(additions.apply(listed)).withIntervals(new IntervalTable()),
                    name,
                    privacy,
                    data);
        }
    }

    /** Less its intervals. */
    private static Recording copyOf(Recording recording, String name) throws IOException {
        ByteArrayOutputStream copy = new ByteArrayOutputStream();
        RecordingColumns.write(
                recording.withIntervals(new IntervalTable()), name, Privacy.SHOW, new DataOutputStream(copy));
        return RecordingColumns.read(
                new DataInputStream(new ByteArrayInputStream(copy.toByteArray())), name, true, true);
    }

    /** Whether it was made from the raw capture that is now beside it, and not left from another. */
    public static boolean standsFor(Path file, Path raw) {
        try (CaptureInput input = open(file)) {
            return readLong(input, body(input)) == Files.size(raw);
        } catch (IOException | InputException e) {
            return true; // Reading it will say what is wrong.
        }
    }

    private static CaptureInput open(Path file) {
        try {
            return CaptureInput.open(file, bytes -> {});
        } catch (IOException e) {
            throw InputException.of(CaptureInput.nameOf(file), e);
        }
    }

    /** What the file beside a raw capture holds; null if there is none, or if it is another's. */
    static @Nullable Recording readInPlaceOf(Path capture, ReadOptions options) throws IOException {
        Path file = capture.resolveSibling(NAME);
        if (!capture.endsWith(RAW_NAME) || !Files.isRegularFile(file)) {
            return null;
        }
        try (CaptureInput input = open(file)) {
            DataInputStream in = body(input);
            return readLong(input, in) == Files.size(capture)
                    ? named(readVariant(input, in, CaptureInput.nameOf(capture), options), options, options.recovers())
                    : null;
        } catch (IOException e) {
            throw InputException.of(file.toString(), e);
        }
    }

    static Recording read(CaptureInput input, ReadOptions options) throws IOException {
        if (options.symbols().options().showsArtFrames()) {
            throw input.error("has had the runtime's own frames taken out. Give --show-art-frames the raw recording.");
        }
        DataInputStream in = body(input);
        readLong(input, in);
        return named(readVariant(input, in, input.name(), options), options, options.recovers());
    }

    private static Recording named(Recording recording, ReadOptions options, boolean recovers) {
        return options.symbols().options().asksForOtherNames()
                ? options.symbols().name(recording, recovers)
                : recording;
    }

    private static Recording readVariant(CaptureInput input, DataInputStream in, String name, ReadOptions options)
            throws IOException {
        Recording recording = parse(input, in, name, options);
        recording =
                options.recovers() ? recording : parse(input, in, name, options).withIntervals(recording.intervals());
        checkEnd(input, in);
        return options.keepsWakeUpSamples() ? recording : recording.withoutWakeUpSamples();
    }

    /** The checksum is there. */
    private static void checkEnd(CaptureInput input, DataInputStream in) throws IOException {
        in.transferTo(OutputStream.nullOutputStream());
        if (input.isCompressionCutShort()) {
            throw damaged(input);
        }
    }

    private static DataInputStream body(CaptureInput input) throws IOException {
        if (!input.startsWith(VERSION_LINE)) {
            throw input.startsWith(SIGNATURE)
                    ? input.error("was written by a newer hotpass. Open it with that one.")
                    : damaged(input);
        }
        input.stream().skipNBytes(VERSION_LINE.length());
        return new DataInputStream(new BufferedInputStream(input.stream(), 1 << 16));
    }

    private static long readLong(CaptureInput input, DataInputStream in) throws IOException {
        try {
            return in.readLong();
        } catch (EOFException e) {
            throw damaged(input);
        }
    }

    private static Recording parse(CaptureInput input, DataInputStream in, String name, ReadOptions options)
            throws IOException {
        try {
            Recording recording = RecordingColumns.read(
                    in,
                    name,
                    options.requiresTimeline(),
                    options.symbols().options().findsSourceLines());
            List<String> warnings = new ArrayList<>(recording.facts().warnings());
            return warnings.removeIf(UnwoundFile::asksForWindowsBinary)
                    ? recording.withFacts(recording.facts().withWarnings(warnings))
                    : recording;
        } catch (EOFException | UTFDataFormatException | IndexOutOfBoundsException | IllegalArgumentException e) {
            throw damaged(input);
        }
    }

    /** Files that hotpass 0.2.0 wrote under Wine call its DLLs missing. They were there, and giving them would not help. */
    private static boolean asksForWindowsBinary(String warning) {
        int start = warning.indexOf(MISSING_BINARY);
        return start >= 0
                && new Library(warning.substring(start).replaceFirst("( and \\d+ more)?\\. Give its folder.*", ""), "")
                        .isWindows();
    }

    private static InputException damaged(CaptureInput input) {
        return input.error("is cut short or damaged. Copy it again, or delete it if " + RAW_NAME + " is beside it.");
    }
}
