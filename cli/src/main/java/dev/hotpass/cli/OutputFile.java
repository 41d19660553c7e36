package dev.hotpass.cli;

import dev.hotpass.analyzer.model.InputException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** Writes a file so that it appears whole or not at all, whatever stops the run. */
final class OutputFile {
    /** Bytes to write. */
    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Text to write. */
    interface Text {
        void writeTo(Writer out) throws IOException;
    }

    private static final int BUFFER_BYTES = 1 << 16;

    private OutputFile() {}

    static void write(Path file, List<Path> inputs, Content content) {
        try {
            if (Files.isDirectory(file)) {
                throw new InputException(file + ": is a folder. Give the name of a file to write.");
            } else if (!Files.exists(file)) {
                replace(file, content);
            } else if (Files.isRegularFile(file)) {
                refuseInputs(file, inputs);
                replace(file.toRealPath(), content);
            } else {
                writeDirectly(file, content); // A device or a named pipe cannot be replaced.
            }
        } catch (IOException e) {
            throw InputException.of(file + ": cannot write", e);
        }
    }

    private static void refuseInputs(Path file, List<Path> inputs) throws IOException {
        for (Path input : inputs) {
            if (Files.exists(input) && Files.isSameFile(input, file)) {
                throw new InputException(file + ": is an input of this run. Give another name to write to.");
            }
        }
    }

    private static void replace(Path file, Content content) throws IOException {
        Path draft = file.resolveSibling(".hotpass-" + Long.toHexString(System.nanoTime()) + ".tmp");
        draft.toFile().deleteOnExit(); // For Ctrl-C.
        try {
            Files.createFile(draft);
            writeDirectly(draft, content);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    static void writeDirectly(Path file, Content content) throws IOException {
        try (OutputStream out =
                new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.WRITE), BUFFER_BYTES)) {
            content.writeTo(out);
        }
    }
}
