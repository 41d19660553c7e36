package dev.hotpass.analyzer.write.document;

import com.google.common.collect.Lists;
import dev.hotpass.model.text.Privacy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One report twice over: as paragraphs and tables for people, and as exact data for scripts. */
public final class Document {
    /** The version of the JSON fields. Fields are only ever added. */
    public static final int SCHEMA = 1;

    /** A paragraph, or a table under its title, which may be empty. */
    record Part(String text, @Nullable Table table, List<String> verbatimLines, Shown shown) {
        Part(String text, @Nullable Table table, List<String> verbatimLines) {
            this(text, table, verbatimLines, Shown.ALWAYS);
        }
    }

    private enum Shown {
        ALWAYS,
        IF_VERBOSE,
        UNLESS_VERBOSE
    }

    private boolean isVerbose;

    private final List<Part> parts = new ArrayList<>();
    private final Fields data = new Fields().with("schema", SCHEMA);
    private List<Fields> csvRows = List.of();
    private List<String> csvColumns = List.of();

    public Document paragraph(String text) {
        parts.add(new Part(text, null, List.of()));
        return this;
    }

    /** A paragraph that is shown only on request. */
    public Document aside(String text) {
        parts.add(new Part(text, null, List.of(), Shown.IF_VERBOSE));
        return this;
    }

    /** A paragraph that points to the asides. */
    public Document unlessVerbose(String text) {
        parts.add(new Part(text, null, List.of(), Shown.UNLESS_VERBOSE));
        return this;
    }

    /** Whether the asides are shown. */
    public Document verbose(boolean isWanted) {
        isVerbose = isWanted;
        return this;
    }

    /** A paragraph, and below it lines to copy: never cut or wrapped. */
    public Document verbatim(String text, List<String> lines) {
        parts.add(new Part(text, null, lines));
        return this;
    }

    /** A table without rows is left out. */
    public Document table(String title, Table table) {
        if (!table.rows().isEmpty()) {
            parts.add(new Part(title, table, List.of()));
        }
        return this;
    }

    /** The JSON object. */
    public Fields data() {
        return data;
    }

    /** Sets the CSV table; a row may lack some of the columns. The list is not copied, and may be a view. */
    public Document csv(List<Fields> rows, String... columns) {
        csvRows = rows;
        csvColumns = List.of(columns);
        return this;
    }

    /** Adds rows to those of earlier calls, in a first column {@code kind} that tells them apart. */
    public Document csvOfKind(String kind, List<Fields> rows, String... columns) {
        csvRows = Stream.concat(
                        csvRows.stream(),
                        rows.stream().map(row -> new Fields().with("kind", kind).withAll(row)))
                .toList();
        csvColumns = Stream.concat(Stream.of("kind"), Stream.of(columns)).toList();
        return this;
    }

    /** The paragraphs and tables, with their paths hidden if they are to be. Such a copy has no data for scripts. */
    public Document shownBy(Privacy privacy) {
        if (privacy == Privacy.SHOW) {
            return this;
        }
        Document shown = new Document();
        for (Part part : parts()) {
            shown.parts.add(new Part(
                    privacy.of(part.text),
                    part.table == null ? null : part.table.shownBy(privacy),
                    Lists.transform(part.verbatimLines, privacy::of)));
        }
        return shown;
    }

    List<Part> parts() {
        return parts.stream()
                .filter(part -> part.shown != (isVerbose ? Shown.UNLESS_VERBOSE : Shown.IF_VERBOSE))
                .toList();
    }

    List<Fields> csvRows() {
        return csvRows;
    }

    List<String> csvColumns() {
        return csvColumns;
    }
}
