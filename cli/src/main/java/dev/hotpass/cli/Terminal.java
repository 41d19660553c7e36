package dev.hotpass.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpass.model.text.Printable;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Standard output and standard error, in UTF-8 whatever the locale, and the files that a run writes. */
final class Terminal {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int DEFAULT_COLUMNS = 120;

    private final OutputStream out;
    private final PrintStream err;
    private final int columns;
    private final boolean isErrATerminal;
    private final Set<String> notes = new HashSet<>();
    private boolean showsStatus;
    private Supplier<String> whatIsKept = () -> "";
    private boolean isInterrupted;

    /** @param columns the width of the terminal on standard output, or zero if that is a pipe or a file */
    Terminal(OutputStream out, OutputStream err, int columns, boolean isErrATerminal) {
        this.out = new BufferedOutputStream(out, BUFFER_BYTES);
        this.err = new PrintStream(err, true, UTF_8);
        this.columns = columns;
        this.isErrATerminal = isErrATerminal;
    }

    /** Java cannot ask each stream whether it is a terminal, so the Unix launcher does, and passes the answers. */
    @SuppressWarnings(
            "SystemConsoleNull") // Only JDK 22 to 24 give a console without a terminal; the launchers turn that off.
    static Terminal ofProcess() {
        Integer columns = Integer.getInteger("hotpass.columns");
        boolean hasConsole = columns == null && System.console() != null;
        return new Terminal(
                new StandardOutput(),
                new FileOutputStream(FileDescriptor.err),
                columns != null ? columns : hasConsole ? DEFAULT_COLUMNS : 0,
                hasConsole || Boolean.getBoolean("hotpass.progress"));
    }

    OutputStream out() {
        return out;
    }

    int columns() {
        return columns;
    }

    boolean usesColour() {
        return columns > 0
                && System.getenv().getOrDefault("NO_COLOR", "").isEmpty()
                && !"dumb".equals(System.getenv("TERM"));
    }

    boolean showsProgress() {
        return isErrATerminal && !"dumb".equals(System.getenv("TERM"));
    }

    void print(String text) throws IOException {
        out.write(text.getBytes(UTF_8));
    }

    /**
     * Writes to the file, atomically, or to standard output if there is none or it names that. If the reader of standard
     * output goes before the content has ended, so does the run, with exit code 0.
     */
    void write(@Nullable Path file, OutputFile.Content content) throws IOException {
        try {
            OutputPlace place = file == null ? OutputPlace.STANDARD_OUTPUT : OutputPlace.of(file);
            if (file == null || place.kind() == OutputPlace.Kind.STANDARD_OUTPUT) {
                content.writeTo(out);
                flush();
            } else if (place.kind() == OutputPlace.Kind.STANDARD_ERROR) {
                content.writeTo(err);
                if (err.checkError()) {
                    throw new IOException("standard error is closed or full");
                }
            } else {
                OutputFile.write(file, place, content);
            }
        } catch (IOException e) {
            throw file == null ? new OutputException("standard output", e) : new OutputException(file.toString(), e);
        }
    }

    /** Writes a finished result. It returns even if nobody reads on, so that a gate still gives its exit code. */
    void writeText(@Nullable Path file, OutputFile.Text content) throws IOException {
        try {
            write(file, stream -> {
                Writer writer = new BufferedWriter(new OutputStreamWriter(stream, UTF_8), BUFFER_BYTES);
                content.writeTo(writer);
                writer.flush();
            });
        } catch (StandardOutput.Closed ignored) {
            // As after "| head": the reader has all it wants.
        }
    }

    /** Sends on what is left of standard output, if it still has a reader. */
    void flush() throws IOException {
        try {
            out.flush();
        } catch (StandardOutput.Closed ignored) {
            // The command has its answer, and the exit code is still to tell it.
        }
    }

    void warn(String message) {
        summarize("warning: " + message);
    }

    /** Says a thing once, however many captures give rise to it. */
    void note(String message) {
        if (notes.add(message)) {
            summarize("note: " + message);
        }
    }

    void fail(String message) {
        summarize("hotpass: " + message);
    }

    /** @param settles called if a signal ends the run; it returns a sentence on what is kept */
    synchronized void onSignal(Supplier<String> settles) {
        whatIsKept = settles;
    }

    /** The last line of a run that a signal ends. What goes wrong in other threads from now on is only its echo. */
    void failForSignal() {
        Supplier<String> settles;
        synchronized (this) {
            isInterrupted = true;
            settles = whatIsKept;
        }
        writeLine(("hotpass: interrupted. " + settles.get()).strip());
    }

    synchronized void summarize(String line) {
        if (!isInterrupted) {
            writeLine(line);
        }
    }

    private synchronized void writeLine(String line) {
        if (showsStatus) {
            showStatus("");
        }
        err.print(Printable.of(line) + "\n");
    }

    /** Replaces the line that the cursor is on. Wrapping is off meanwhile, or a narrow window would keep every update. */
    synchronized void showStatus(String line) {
        err.print("\r\033[?7l" + line + "\033[K\033[?7h");
        showsStatus = !line.isEmpty();
    }
}
