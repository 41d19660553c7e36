package dev.hotpass.cli;

import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.DocumentFormat;
import dev.hotpass.model.text.Privacy;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The flags that say how and where a report is written. */
final class ReportFlags {
    private final Flags.Flag<DocumentFormat> format;
    private final Flags.@Nullable Flag<Path> output;
    private final Flags.Flag<Boolean> showPrivate;
    private final Flags.Flag<Boolean> verbose;

    ReportFlags(Flags flags) {
        this(flags, true);
    }

    /** For a command whose {@code -o} names something else. */
    static ReportFlags toStandardOutput(Flags flags) {
        return new ReportFlags(flags, false);
    }

    private ReportFlags(Flags flags, boolean hasOutput) {
        format = flags.choice(
                "--format", "FORMAT", DocumentFormat.values(), "table (the default), json, csv or markdown.");
        output = hasOutput ? flags.mainOutput() : null;
        showPrivate = flags.showPrivate();
        verbose = flags.toggle("--verbose", "Show every note, and not only those that could change the answer.");
    }

    static Flags.Flag<Integer> limitFlag(Flags flags, int rowsForPeople) {
        return flags.count(
                "-n --limit", 0, "Rows to show; 0 for all (default: " + rowsForPeople + ", and all in JSON and CSV).");
    }

    DocumentFormat format() {
        return format.or(DocumentFormat.TABLE);
    }

    @Nullable
    Path output() {
        return output == null ? null : output.orNull();
    }

    /** Markdown is for pasting into a public bug. The other formats stay with their user, and are exact. */
    Privacy privacy() {
        return format() == DocumentFormat.MARKDOWN && !showPrivate.isGiven() ? Privacy.HIDE : Privacy.SHOW;
    }

    int limit(Flags.Flag<Integer> flag, int rowsForPeople) {
        int limit = flag.or(format().isForPeople() ? rowsForPeople : 0);
        return limit == 0 ? Integer.MAX_VALUE : limit;
    }

    void write(Document document, Terminal terminal) throws IOException {
        terminal.writeText(
                output(),
                out -> format().write(
                                document.verbose(verbose.isGiven()).shownBy(privacy()),
                                output() != null ? 0 : terminal.columns(),
                                out));
    }
}
