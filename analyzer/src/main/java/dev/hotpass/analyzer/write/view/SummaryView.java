package dev.hotpass.analyzer.write.view;

import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.model.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;

/** What {@code hotpass FILE} prints: the verdict on one screen, and the commands to try next. */
public final class SummaryView {
    private SummaryView() {}

    /** @param command makes a command line from a command's name and further flags */
    public static Document ofCompiles(Compiles compiles, double framesPerSecond, BinaryOperator<String> command) {
        if (compiles.captures().isEmpty()) {
            return ofPasses(compiles.passes(), command);
        }
        Document document =
                start(Headline.of(compiles, framesPerSecond), Headline.advice(compiles), Caveats.of(compiles));
        List<String> next = new ArrayList<>();
        if (compiles.rows().isEmpty() && compiles.suspected().isEmpty()) {
            next.add(command.apply("top", "") + "   # where the time went");
        } else {
            next.add(command.apply("compiles", "") + "   # every compile, and who asked");
        }
        compiles.longest()
                .filter(longest -> !compiles.hasSlicesAlone())
                .ifPresent(longest -> next.add(command.apply(
                                "passes",
                                compiles.captures().size() > 1 ? "" : "--time " + worstRange(compiles, longest))
                        + "   # the hot passes"));
        next.add(command.apply("frames", compiles.captures().get(0).hasFrames() ? "" : "--frames FRAME_LOG")
                + "   # which frames were lost");
        return finish(document, next, command);
    }

    public static Document ofFrames(FrameReport report, BinaryOperator<String> command) {
        Document document = start(FramesView.headline(report), FramesView.adviceOf(report), FramesView.notesOf(report));
        List<String> next =
                new ArrayList<>(List.of(command.apply("frames", "") + "   # every late frame, and its cause"));
        if (!report.capture().facts().probe().calls().isEmpty()) {
            next.add(command.apply("shaders", "") + "   # every program, and what it cost");
        }
        report.worst()
                .ifPresent(worst -> next.add(command.apply(
                                worst.cause().isCertainCompile() ? "passes" : "top",
                                "--time " + FramesView.rangeOf(worst, report))
                        + "   # inside the worst frame"));
        return finish(document, next, command);
    }

    private static String worstRange(Compiles compiles, Compile longest) {
        long startNanos = compiles.captures().get(0).facts().startNanos();
        return compiles.waitLongerThanAnyStall()
                .map(wait -> Numbers.timeRange(wait.startNanos(), wait.endNanos(), startNanos))
                .orElse(Numbers.timeRange(longest.startNanos(), longest.endNanos(), startNanos));
    }

    private static Document ofPasses(Passes passes, BinaryOperator<String> command) {
        boolean hasCompiles = passes.compile().samples() > 0;
        return finish(
                start(Headline.ofUntimed(passes), "", Caveats.of(passes)),
                new ArrayList<>(List.of(
                        hasCompiles
                                ? command.apply("passes", "") + "   # the hot passes"
                                : command.apply("top", "") + "   # where the time went")),
                command);
    }

    private static Document start(String verdict, String advice, List<String> notes) {
        Document document = new Document().paragraph(verdict);
        if (!advice.isEmpty()) {
            document.paragraph(advice);
        }
        notes.forEach(document::paragraph);
        document.data().with("verdict", verdict).with("advice", advice).with("notes", notes);
        return document.csv(List.of(new Fields().with("verdict", verdict).with("advice", advice)), "verdict", "advice");
    }

    private static Document finish(Document document, List<String> next, BinaryOperator<String> command) {
        next.add(command.apply("report", "-o report.html") + "   # all of it on one page");
        document.data().with("next", next);
        return document.verbatim("Next:", next);
    }
}
