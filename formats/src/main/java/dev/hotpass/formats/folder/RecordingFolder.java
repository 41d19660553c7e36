package dev.hotpass.formats.folder;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.symbols.SymbolOptions;
import dev.hotpass.formats.files.CaptureFiles;
import dev.hotpass.formats.files.TraceJoin;
import dev.hotpass.formats.files.UnwoundFile;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.formats.probe.LogReader;
import dev.hotpass.model.Recording;
import dev.hotpass.model.run.ProbeLog;
import dev.hotpass.model.run.RunFacts;
import dev.hotpass.model.text.Privacy;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What {@code hotpass record} leaves: one capture, with its frames and binaries. Every question takes it as that. */
public record RecordingFolder(Path path) {
    /** Tells such a folder from one of repeated runs. It is not hidden, so that it survives being copied or zipped. */
    private static final String MARK = "hotpass-recording.txt";

    /** The raw recording, or in a folder that was packed without it, the unwound one. */
    public Path capture() {
        return Files.exists(raw()) || !Files.exists(unwound()) ? raw() : unwound();
    }

    /** It need not exist. */
    public Path unwound() {
        return path.resolve(UnwoundFile.NAME);
    }

    /** Unwinds and names the samples now, so that no later question has to. */
    public void keepUnwound() throws IOException {
        keepUnwound(List.of());
    }

    /** @param roots the file systems of the containers in which the program ran */
    public void keepUnwound(List<Path> roots) throws IOException {
        Path draft = path.resolve("." + UnwoundFile.NAME);
        draft.toFile().deleteOnExit();
        try {
            UnwoundFile.write(
                    capture(),
                    withBinariesOf(List.of(capture()), SymbolOptions.NONE).withMoreSymfs(roots),
                    UnaryOperator.identity(),
                    Privacy.SHOW,
                    Files.newOutputStream(draft));
            Files.move(draft, unwound(), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** The samples with what the folder's trace knows of their processes, if it has one. */
    public Recording withTrace(Recording sampled) {
        return isThere(trace()) ? TraceJoin.ofApp(CaptureInput.nameOf(capture()), sampled, trace()) : sampled;
    }

    /** Empty for a folder that was recorded without the probe. */
    public Optional<ProbeLog> probe() {
        return isThere(probeLog()) ? Optional.of(LogReader.read(probeLog(), shaders())) : Optional.empty();
    }

    /** A link that leads nowhere counts, so that reading it says what is missing. */
    static boolean isThere(Path member) {
        return Files.exists(member, LinkOption.NOFOLLOW_LINKS);
    }

    /** Whether a file at this place, which need not exist, would be read as part of some recording. */
    public static boolean wouldRead(Path file) {
        Path place = file.toAbsolutePath().normalize();
        for (Path above = place.getParent(); above != null; above = above.getParent()) {
            if (isOne(above) && new RecordingFolder(above).members().stream().anyMatch(place::startsWith)) {
                return true;
            }
        }
        return false;
    }

    /** The files and folders that are read with its capture. They need not exist. */
    public List<Path> members() {
        return List.of(markFile(), raw(), unwound(), frames(), trace(), probeLog(), shaders(), binaries());
    }

    public Path markFile() {
        return path.resolve(MARK);
    }

    private Path raw() {
        return path.resolve(UnwoundFile.RAW_NAME);
    }

    /** It need not exist. */
    public Path frames() {
        return path.resolve("frames.txt");
    }

    /** A Perfetto trace of the same run. It need not exist. */
    public Path trace() {
        return path.resolve("trace.pftrace");
    }

    public Path page() {
        return path.resolve("report.html");
    }

    /** Where to keep a copy of a recorded binary; empty for a path that would lead anywhere but below this folder. */
    public Optional<Path> placeFor(String recordedPath) {
        if (!recordedPath.startsWith("/") || recordedPath.contains("\\")) {
            return Optional.empty();
        }
        try {
            Path folder = binaries().toAbsolutePath().normalize();
            Path place = folder.resolve(recordedPath.substring(1)).normalize();
            return place.startsWith(folder) && !place.equals(folder) ? Optional.of(place) : Optional.empty();
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** Call it once the capture is there. */
    public void mark(RunFacts facts) throws IOException {
        Files.write(markFile(), markOf(facts));
    }

    public static byte[] markOf(RunFacts facts) {
        return FactsFile.textOf(facts).getBytes(StandardCharsets.UTF_8);
    }

    public boolean isMarked() {
        return isOne(path);
    }

    /** A folder of format 1 has {@link RunFacts#UNKNOWN}. */
    public RunFacts facts() {
        return FactsFile.read(markFile());
    }

    /** It need not exist. */
    public Path probeLog() {
        return path.resolve("probe.tsv");
    }

    /** The sources that the probe saw, each named for its hash. It need not exist. */
    public Path shaders() {
        return path.resolve("shaders");
    }

    public Path binaries() {
        return path.resolve("binaries");
    }

    /** The folder whose capture a file is, if it is one. */
    public static Optional<RecordingFolder> around(Path capture) {
        RecordingFolder folder = new RecordingFolder(capture.resolveSibling(""));
        return capture.endsWith(folder.capture().getFileName()) && isOne(folder.path)
                ? Optional.of(folder)
                : Optional.empty();
    }

    /**
     * Replaces each folder with its captures. A folder of repeated runs may hold recording folders. Either of a
     * recording's two files of samples, or a link to one, stands for the recording.
     */
    public static List<Path> expand(List<Path> paths) {
        List<Path> files = new ArrayList<>();
        for (Path path : paths) {
            List<Path> recorded = path.toString().isEmpty() || !Files.isDirectory(path) ? List.of() : capturesIn(path);
            files.addAll(recorded.isEmpty() ? CaptureFiles.expand(List.of(path)) : recorded);
        }
        files.replaceAll(file -> holding(file)
                .or(() -> targetOf(file).flatMap(RecordingFolder::holding))
                .map(RecordingFolder::capture)
                .orElse(file));
        return files;
    }

    /** The folder of which a file is the raw or the unwound samples. */
    public static Optional<RecordingFolder> holding(Path file) {
        boolean isSamples = file.endsWith(UnwoundFile.RAW_NAME) || file.endsWith(UnwoundFile.NAME);
        return isSamples && Files.exists(file) && isOne(file.resolveSibling(""))
                ? Optional.of(new RecordingFolder(file.resolveSibling("")))
                : Optional.empty();
    }

    private static Optional<Path> targetOf(Path link) {
        try {
            return Files.isSymbolicLink(link) ? Optional.of(link.toRealPath()) : Optional.empty();
        } catch (IOException leadsToNoFile) {
            return Optional.empty();
        }
    }

    private static List<Path> capturesIn(Path folder) {
        if (isOne(folder)) {
            Path capture = new RecordingFolder(folder).capture();
            if (!Files.exists(capture)) {
                throw new InputException(folder + ": is a recording with neither " + UnwoundFile.NAME + " nor "
                        + UnwoundFile.RAW_NAME + ". Copy the whole folder.");
            }
            return List.of(capture);
        } else if (BenchFolder.isOne(folder)) {
            throw new InputException(folder + ": is a bench, with a recording for each command. Give one, such as "
                    + new BenchFolder(folder).recordingOf(0).path() + ".");
        } else if (Files.exists(new RecordingFolder(folder).probeLog())) {
            throw new InputException(folder + ": is a recording that lacks its " + MARK + ". Copy the whole folder.");
        }
        try (Stream<Path> listing = Files.list(folder)) {
            List<Path> entries = listing.filter(
                            entry -> !entry.getFileName().toString().startsWith("."))
                    .sorted(Comparator.comparing(Path::toString))
                    .toList();
            if (entries.stream().noneMatch(RecordingFolder::isOne)) {
                return List.of();
            }
            return entries.stream()
                    .map(entry -> isOne(entry) ? new RecordingFolder(entry).capture() : entry)
                    .filter(entry -> !Files.isDirectory(entry))
                    .toList();
        } catch (IOException e) {
            throw InputException.of(folder.toString(), e);
        }
    }

    private static boolean isOne(Path folder) {
        return isThere(folder.resolve(MARK));
    }

    /** Whether its folder has it unwound. A file that was left from another capture does not count. */
    public static boolean isUnwound(Path capture) {
        return around(capture)
                .filter(folder -> Files.exists(folder.unwound())
                        && (!Files.exists(folder.raw()) || UnwoundFile.standsFor(folder.unwound(), folder.raw())))
                .isPresent();
    }

    /** The options, with the binaries of the recording folders that hold these captures, where those are still needed. */
    public static SymbolOptions withBinariesOf(List<Path> captures, SymbolOptions options) {
        List<Path> folders = new ArrayList<>();
        for (Path capture : captures) {
            Optional<RecordingFolder> folder = around(capture);
            if (folder.isPresent()
                    && Files.isDirectory(folder.get().binaries())
                    && (options.asksForOtherNames() || !isUnwound(capture))) {
                folders.add(folder.get().binaries());
            }
        }
        return folders.isEmpty() ? options : options.withMoreSymfs(folders);
    }

    /** The frames that were recorded with the capture, if any were. */
    public Optional<Path> frameLog() {
        return Optional.of(frames()).filter(RecordingFolder::isThere);
    }
}
