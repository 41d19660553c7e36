package dev.hotpass.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.formats.folder.RecordingFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Refuses, before anything is read, a command line that would lose data or cannot deliver its result. {@link Flags}
 * shows it every path, so no command has to think of it.
 */
final class OutputGuard {
    private static final Set<String> PICTURE_ENDINGS =
            Set.of("png", "jpg", "jpeg", "gif", "webp", "avif", "bmp", "tif", "tiff", "pdf", "svgz");

    private record Output(String flag, String name, OutputPlace place) {}

    private final List<Path> inputs = new ArrayList<>();
    private final List<Output> outputs = new ArrayList<>();

    /** A file, a member of an archive, or a folder whose files are all read. */
    void reads(Path input) {
        String name = input.toString();
        inputs.add(input);
        if (name.contains("!/")) {
            inputs.add(Path.of(name.substring(0, name.indexOf("!/"))));
        }
    }

    void readsStandardInput() {
        inputs.add(Path.of("/dev/fd/0"));
    }

    void writesStandardOutput() {
        add(new Output("the result", "standard output", OutputPlace.STANDARD_OUTPUT));
    }

    /** @param mayBePicture whether the name's ending chooses the format */
    void writes(String flag, Path name, boolean mayBePicture) {
        String text = name.toString();
        int dot = text.lastIndexOf('.');
        String ending = dot < 0 ? "" : text.substring(dot + 1).toLowerCase(Locale.ROOT);
        if (text.isEmpty()) {
            throw new InputException(flag + ": the name is empty. Check for a shell variable that is not set.");
        } else if (!mayBePicture && PICTURE_ENDINGS.contains(ending)) {
            throw new InputException(flag + " " + name + ": this output is no " + ending.toUpperCase(Locale.ROOT)
                    + ". Give another ending: a flame graph is .svg, and only --chart draws .png.");
        }
        try {
            OutputPlace place = OutputPlace.of(name);
            refuseUnwritable(name, place);
            add(new Output(flag, text.equals("-") ? "standard output" : text, place));
        } catch (IOException e) {
            throw InputException.of(name + ": cannot write", e);
        }
    }

    /** Call it once all inputs and outputs are known. */
    void check() {
        for (Output output : outputs) {
            Path path = output.place.path();
            boolean isFolder = Files.isDirectory(path);
            // The shell has already emptied a file after ">", so there is nothing left to save.
            boolean holdsData = output.place.kind() == OutputPlace.Kind.FILE
                    || path.toFile().length() > 0;
            for (Path file : isFolder ? filesIn(path) : List.of(path)) {
                if (holdsData && Files.isRegularFile(file) && isInput(file)) {
                    throw new InputException(output.name + ": " + (isFolder ? "holds" : "is")
                            + " an input of this run. Give another name to write to.");
                }
            }
            if (output.place.kind() == OutputPlace.Kind.FILE && RecordingFolder.wouldRead(path)) {
                throw new InputException(output.name + ": is part of a recording. Give another name to write to.");
            }
            if (output.place.kind() == OutputPlace.Kind.FILE && holdsSymbols(path)) {
                throw new InputException(
                        output.name + ": is a file that symbols are read from. Give another name to write to.");
            }
        }
    }

    private void add(Output output) {
        for (Output other : outputs) {
            // Many outputs may share /dev/null.
            boolean isDevice =
                    output.place.kind() == OutputPlace.Kind.STREAM || other.place.kind() == OutputPlace.Kind.STREAM;
            boolean isShared = output.place.equals(other.place)
                    || (Files.isRegularFile(output.place.path())
                            && OutputPlace.isSameFile(output.place.path(), other.place.path()));
            if (isShared && !isDevice) {
                throw new InputException(other.name + ": " + other.flag + " and " + output.flag
                        + " would both be written there. Give each a file of its own.");
            }
        }
        outputs.add(output);
    }

    private boolean isInput(Path file) {
        for (Path input : inputs) {
            for (Path read : filesReadFor(input)) {
                if (OutputPlace.isSameFile(read, file)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A recording's members may be links to anywhere, and are read whether its folder or its capture is named. */
    private static List<Path> filesReadFor(Path input) {
        List<Path> named = Files.isDirectory(input) ? filesIn(input) : List.of(input);
        List<Path> files = new ArrayList<>(named);
        named.stream()
                .map(entry -> Files.isDirectory(entry) ? new RecordingFolder(entry).capture() : entry)
                .flatMap(capture -> RecordingFolder.holding(capture).stream())
                .distinct()
                .flatMap(folder -> folder.members().stream())
                .forEach(member -> files.addAll(Files.isDirectory(member) ? filesIn(member) : List.of(member)));
        return files;
    }

    private static void refuseUnwritable(Path name, OutputPlace place) throws IOException {
        Path path = place.path();
        Path folder = path.getParent();
        String cause = "";
        if (place.kind() == OutputPlace.Kind.FILE && Files.exists(path) && !Files.isWritable(path)) {
            cause = "it is write-protected. Remove it, or give another name.";
        } else if (place.kind() == OutputPlace.Kind.FILE && folder != null && !Files.isWritable(folder)) {
            cause = "the folder " + folder + " is write-protected. Give a name in another.";
        } else if (place.kind() == OutputPlace.Kind.DESCRIPTOR
                && !(Files.exists(path)
                        && Files.getPosixFilePermissions(path, LinkOption.NOFOLLOW_LINKS)
                                .contains(PosixFilePermission.OWNER_WRITE))) {
            // One that the shell did not open may be the JVM's own, on a file of the JDK.
            cause = "that descriptor is not open for writing. Check the redirections.";
        }
        if (!cause.isEmpty()) {
            throw new InputException(name + ": cannot write: " + cause);
        }
    }

    /** A capture can lead to any binary, APK or JIT map, and no output is one. */
    private static boolean holdsSymbols(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        String name = String.valueOf(file.getFileName());
        try (InputStream in = Files.newInputStream(file)) {
            return name.endsWith(".apk")
                    || (name.startsWith("perf-") && name.endsWith(".map"))
                    || new String(in.readNBytes(4), ISO_8859_1).equals("\177ELF");
        } catch (IOException unreadableSoNoInput) {
            return false;
        }
    }

    /** Less the hidden ones, which are neither read nor replaced. */
    private static List<Path> filesIn(Path folder) {
        List<Path> files = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                if (!entry.getFileName().toString().startsWith(".")) {
                    files.add(entry);
                }
            }
        } catch (IOException e) {
            throw InputException.of(folder.toString(), e);
        }
        return files;
    }
}
