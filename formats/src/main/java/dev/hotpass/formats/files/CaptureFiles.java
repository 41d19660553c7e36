package dev.hotpass.formats.files;

import static java.util.Objects.requireNonNull;

import dev.hotpass.analyzer.model.Clock;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.Source;
import dev.hotpass.analyzer.symbols.SymbolOptions;
import dev.hotpass.formats.input.BlockPipeline;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.formats.perfetto.PerfettoReader;
import dev.hotpass.model.Recording;
import dev.hotpass.model.RecordingBuilder;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens captures of any format. */
public final class CaptureFiles {
    /** Takes the captures of a set one at a time, in the order given. */
    public interface Visitor {
        void visit(Path path, Recording recording) throws IOException;

        /** Called for a capture that cannot be read. Returning goes on to the next one. */
        void failed(Path path, InputException failure);
    }

    private CaptureFiles() {}

    /** Replaces each folder with the files directly in it, by name, less the hidden ones. */
    public static List<Path> expand(List<Path> paths) {
        List<Path> files = new ArrayList<>();
        for (Path path : paths) {
            if (path.toString().isEmpty()) {
                throw new InputException("a file's name is empty. Check for a shell variable that is not set.");
            } else if (Files.isDirectory(path)) {
                files.addAll(filesIn(path));
            } else {
                files.add(path);
            }
        }
        return files;
    }

    public static Recording read(Path path, ReadOptions options) {
        try (CaptureInput input = CaptureInput.open(path, options.progress())) {
            return read(path, input, Format.of(input), options);
        } catch (IOException e) {
            throw InputException.of(CaptureInput.nameOf(path), e);
        }
    }

    /** What a file's format declares, from its first bytes. Null for a pipe, which can be read only once, and for what is no capture. */
    public static @Nullable Source sourceOf(Path path) {
        if (!Files.isRegularFile(path)) {
            return null;
        }
        try (CaptureInput input = CaptureInput.open(path, ReadOptions.defaults().progress())) {
            return Format.of(input).source();
        } catch (IOException | InputException e) {
            return null; // Reading it will say what is wrong.
        }
    }

    /** Whether the file is a system trace, which may hold the frames of a run that another tool sampled. */
    public static boolean isSystemTrace(Path path) {
        return Format.PERFETTO.source().equals(sourceOf(path));
    }

    /** Reads a system trace with its intervals, and with its times on another capture's clock. */
    public static Recording readSystemTrace(Path path, Clock clock) {
        ReadOptions options = ReadOptions.defaults().withTimeline();
        try (CaptureInput input = CaptureInput.open(path, options.progress())) {
            RecordingBuilder recording = new RecordingBuilder(input.name(), true);
            PerfettoReader.read(input, options, recording, clock);
            return finish(input, recording);
        } catch (IOException e) {
            throw InputException.of(CaptureInput.nameOf(path), e);
        }
    }

    /** Reads in parallel, holding no more captures at once than there are jobs. */
    public static void readEach(List<Path> files, ReadOptions options, Visitor visitor) throws IOException {
        ReadOptions perFile = options.withJobs(Math.max(1, options.jobs() / Math.max(1, files.size())));
        Iterator<Path> remaining = files.iterator();
        BlockPipeline.run(
                Math.max(1, Math.min(options.jobs(), files.size())),
                1,
                () -> new FileWorker(remaining, perFile, visitor));
    }

    static Recording read(Path path, CaptureInput input, Format format, ReadOptions options) throws IOException {
        if (format == Format.UNWOUND) {
            return UnwoundFile.read(input, options);
        }
        SymbolOptions symbols = options.symbols().options();
        Recording unwound = symbols.asksForOtherNames() ? null : UnwoundFile.readInPlaceOf(path, options);
        if (unwound != null) {
            return unwound;
        }
        Recording read = readUnnamed(input, format, options);
        // A library of the system may have been upgraded since. The stacks of that day are then the better ones to
        // name.
        if (symbols.asksForOtherNames()
                && !symbols.showsArtFrames()
                && read.facts().unwindFailures() > 0) {
            unwound = UnwoundFile.readInPlaceOf(path, options);
        }
        return unwound != null
                        && unwound.facts().unwindFailures() < read.facts().unwindFailures()
                ? unwound
                : options.symbols()
                        .name(options.keepsWakeUpSamples() ? read : read.withoutWakeUpSamples(), options.recovers());
    }

    static Recording readUnnamed(CaptureInput input, Format format, ReadOptions options) throws IOException {
        RecordingBuilder recording = new RecordingBuilder(input.name(), options.requiresTimeline());
        recording.setSource(format.source());
        format.read(input, options, recording);
        return finish(input, recording);
    }

    static Recording finish(CaptureInput input, RecordingBuilder recording) {
        if (input.isCompressionCutShort()) {
            recording.warnOfLoss(
                    "its compressed data is cut short; read the samples before the cut. Copy the file again.");
        }
        return recording.build();
    }

    private static List<Path> filesIn(Path folder) {
        List<Path> files = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                // A broken link stays in the list, so that reading it says what is missing.
                if ((Files.isRegularFile(entry) || !Files.exists(entry))
                        && !entry.getFileName().toString().startsWith(".")) {
                    files.add(entry);
                }
            }
        } catch (IOException e) {
            throw InputException.of(folder.toString(), e);
        }
        if (files.isEmpty()) {
            throw new InputException(
                    folder + ": holds no files. Give a capture, or the folder that directly holds some.");
        }
        files.sort(Comparator.comparing(Path::toString));
        return files;
    }

    private static final class FileWorker implements BlockPipeline.Worker {
        private final Iterator<Path> remaining;
        private final ReadOptions options;
        private final Visitor visitor;
        private Path path = Path.of("");
        private @Nullable Recording recording;
        private @Nullable InputException failure;

        FileWorker(Iterator<Path> remaining, ReadOptions options, Visitor visitor) {
            this.remaining = remaining;
            this.options = options;
            this.visitor = visitor;
        }

        @Override
        public boolean take() {
            recording = null;
            if (!remaining.hasNext()) {
                return false;
            }
            path = remaining.next();
            return true;
        }

        @Override
        public void parse() {
            try {
                recording = read(path, options);
            } catch (InputException e) {
                failure = e;
            }
        }

        @Override
        public boolean merge() throws IOException {
            if (recording != null) {
                visitor.visit(path, recording);
            } else {
                visitor.failed(path, requireNonNull(failure));
            }
            return true;
        }
    }
}
