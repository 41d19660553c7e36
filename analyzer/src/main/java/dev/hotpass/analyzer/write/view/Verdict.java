package dev.hotpass.analyzer.write.view;

import com.google.common.base.CharMatcher;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Table;
import dev.hotpass.model.text.Numbers;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What is said first of a recording, in the same words by every command and by the page. Text is empty where there is nothing to say.
 *
 * @param answer one sentence
 * @param details further sentences of the answer
 * @param culprits the few frames, stalls or passes that account for it
 * @param worst a sentence on the first of those, for a place without that table
 * @param asker a sentence on the code that asked for them
 * @param ranks whether the culprits are passes
 */
public record Verdict(
        String answer,
        List<String> details,
        Table culprits,
        String worst,
        String asker,
        String cure,
        List<Note> notes,
        boolean ranks) {
    /** The rows of a table of culprits. */
    static final int ROWS = 5;

    /** A first screen is read in ten seconds. */
    private static final int MAX_WORDS = 100;

    public static Verdict of(FrameReport report) {
        return FramesVerdict.of(report);
    }

    public static Verdict of(Compiles compiles) {
        return CompilesVerdict.of(compiles);
    }

    Verdict withAnswer(String other) {
        return new Verdict(other, details, culprits, worst, asker, cure, notes, ranks);
    }

    /** All but the answer, the cure and the notes, for a place without the table. */
    public String rest() {
        return joined(Stream.concat(details.stream(), Stream.of(worst, asker)));
    }

    public String text() {
        return joined(Stream.of(answer, rest()));
    }

    private static String joined(Stream<String> sentences) {
        return sentences.filter(sentence -> !sentence.isEmpty()).collect(Collectors.joining(" "));
    }

    /** As the head of a report that has tables of its own. */
    void beginReport(Document document) {
        Stream.of(text(), cure).filter(text -> !text.isEmpty()).forEach(document::paragraph);
        document.data().with("verdict", text()).with("advice", cure);
    }

    /** As a screen by itself. After the answer, the cure and the first doubt, a part is left to {@code --verbose} if it does not fit. */
    void fillScreen(Document document) {
        List<Note> weighty = Note.withoutRepeats(
                notes.stream().filter(note -> note.matters(ranks)).toList());
        String lead = joined(Stream.concat(Stream.of(answer), details.stream()));
        int wordsLeft = MAX_WORDS
                - wordsIn(lead)
                - wordsIn(cure)
                - wordsIn(moreNotes(2))
                - (weighty.isEmpty() ? 0 : wordsIn(weighty.get(0).text()));
        boolean showsAsker = wordsIn(asker) <= wordsLeft;
        wordsLeft -= showsAsker ? wordsIn(asker) : 0;
        int shownCount = Math.min(1, weighty.size());
        while (shownCount < weighty.size() && wordsIn(weighty.get(shownCount).text()) <= wordsLeft) {
            wordsLeft -= wordsIn(weighty.get(shownCount++).text());
        }

        document.paragraph(lead).table("", culprits);
        if (!asker.isEmpty()) {
            var unused = showsAsker ? document.paragraph(asker) : document.aside(asker);
        }
        if (!cure.isEmpty()) {
            document.paragraph(cure);
        }
        Set<String> shown =
                weighty.subList(0, shownCount).stream().map(Note::problem).collect(Collectors.toSet());
        Note.addTo(
                document,
                notes.stream()
                        .map(note -> shown.contains(note.problem()) ? note : note.asMinor())
                        .toList(),
                ranks);
        if (shownCount < weighty.size()) {
            document.unlessVerbose(moreNotes(weighty.size() - shownCount));
        }
        document.data().with("verdict", text()).with("advice", cure).with("notes", Note.textsOf(notes));
    }

    private static String moreNotes(int count) {
        return "--verbose has " + Numbers.counted(count, "more warning") + ".";
    }

    private static int wordsIn(String text) {
        return text.isEmpty() ? 0 : CharMatcher.is(' ').countIn(text) + 1;
    }
}
