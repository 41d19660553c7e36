package dev.hotpass.analyzer.write.document;

import dev.hotpass.model.text.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** A document as GitHub's Markdown. Names go in code spans, where nothing is a link, a tag or a mention. */
final class Markdown {
    private static final String MARKUP = "\\`*_[]<>|&~#!$";

    private Markdown() {}

    static void write(Document document, Writer out) throws IOException {
        String separator = "";
        for (Document.Part part : document.parts()) {
            out.write(separator);
            separator = "\n";
            if (part.table() == null) {
                out.write(escaped(part.text()) + (part.verbatimLines().isEmpty() ? "\n" : "\n\n"));
                // An indented block has no fence that its text could close.
                for (String line : part.verbatimLines()) {
                    out.write("    " + Printable.of(line) + "\n");
                }
            } else {
                out.write(part.text().isEmpty() ? "" : "**" + escaped(part.text()) + "**\n\n");
                writeTable(part.table(), out);
            }
        }
    }

    private static void writeTable(Table table, Writer out) throws IOException {
        StringBuilder rule = new StringBuilder("|\n");
        for (Table.Column column : table.columns()) {
            out.write("| " + escaped(column.title()) + " ");
            rule.append(column.kind() == Table.Kind.NUMBER ? "|--:" : "|---");
        }
        out.write(rule + "|\n");
        for (List<String> row : table.rows()) {
            for (int i = 0; i < row.size(); i++) {
                boolean isName = table.columns().get(i).kind() == Table.Kind.NAME
                        && !row.get(i).isBlank();
                out.write("| " + (isName ? code(row.get(i)) : escaped(row.get(i))) + " ");
            }
            out.write("|\n");
        }
    }

    private static String code(String name) {
        // A code span swallows leading spaces, and a tree's indentation lives in them.
        int indent = name.length() - name.stripLeading().length();
        // A backslash before the escaped bar would undo its escape, so the two are kept apart.
        String text =
                Printable.of(name.substring(indent)).replace("\\|", "\\ |").replace("|", "\\|");
        int longestRun = 0;
        for (int i = 0, run = 0; i < text.length(); i++) {
            run = text.charAt(i) == '`' ? run + 1 : 0;
            longestRun = Math.max(longestRun, run);
        }
        String fence = "`".repeat(longestRun + 1);
        String padding = longestRun > 0 ? " " : "";
        return "&nbsp;".repeat(indent) + fence + padding + text + padding + fence;
    }

    private static String escaped(String text) {
        StringBuilder safe = new StringBuilder();
        String printable = Printable.of(text);
        for (int i = 0; i < printable.length(); i++) {
            char c = printable.charAt(i);
            safe.append(MARKUP.indexOf(c) >= 0 ? "\\" : "").append(c);
        }
        return safe.toString();
    }
}
