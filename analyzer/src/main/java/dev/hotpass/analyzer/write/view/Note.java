package dev.hotpass.analyzer.write.view;

import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.write.document.Document;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Something that limits a report.
 *
 * @param size by how much it could move a figure, as a share of it: 1 where there is no telling
 * @param remedy empty if there is none
 */
public record Note(Kind kind, double size, String problem, String remedy) {
    /** A smaller share changes no answer. */
    private static final double MIN_SIZE = 0.1;

    /** What a note bears on. */
    public enum Kind {
        /** Whether there were compiles, or which frames they cost. */
        ANSWER,
        /** The ranking of passes and other work. */
        RANKING,
        /** Nothing; it says how the figures came about. */
        METHOD
    }

    public static Note of(Doubt doubt) {
        return new Note(Kind.ANSWER, 1, doubt.problem(), doubt.remedy());
    }

    public static Note onMethod(String text) {
        return new Note(Kind.METHOD, 0, text, "");
    }

    static Note onAnswer(String problem, String remedy) {
        return new Note(Kind.ANSWER, 1, problem, remedy);
    }

    /** The first doubt of each kind speaks for the rest. */
    static List<Note> of(List<Doubt> doubts) {
        Set<Doubt.Kind> seen = EnumSet.noneOf(Doubt.Kind.class);
        return doubts.stream()
                .map(doubt -> seen.add(doubt.kind()) ? of(doubt) : of(doubt).asMinor())
                .toList();
    }

    Note asMinor() {
        return new Note(Kind.METHOD, 0, problem, remedy);
    }

    /** Whether it could change what a report says. Every report and the page ask here. */
    public boolean matters(boolean reportRanks) {
        return size >= MIN_SIZE && (kind == Kind.ANSWER || (kind == Kind.RANKING && reportRanks));
    }

    public String text() {
        return (problem + " " + remedy).strip();
    }

    /** Each note once, and each remedy with the first that needs it. */
    public static List<Note> withoutRepeats(List<Note> notes) {
        Set<String> said = new HashSet<>();
        List<Note> kept = new ArrayList<>();
        for (Note note : notes) {
            if (said.add(note.problem)) {
                kept.add(said.add(note.remedy) ? note : new Note(note.kind, note.size, note.problem, ""));
            }
        }
        return kept;
    }

    /** Those that matter are paragraphs, and the others are shown only on request. */
    static void addTo(Document document, List<Note> notes, boolean reportRanks) {
        List<Note> ordered = notes.stream()
                .sorted(Comparator.comparing(note -> !note.matters(reportRanks)))
                .toList();
        for (Note note : withoutRepeats(ordered)) {
            if (note.matters(reportRanks)) {
                document.paragraph(note.text());
            } else {
                document.aside(note.text());
            }
        }
    }

    static List<String> textsOf(List<Note> notes) {
        return notes.stream().map(Note::text).distinct().toList();
    }
}
