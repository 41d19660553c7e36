package dev.hotpass.analyzer.write.view;

import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.FramesOfRuns;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;

/** What {@code hotpass FILE} prints: the verdict on one screen, and the commands to try next. */
public final class SummaryView {
    private SummaryView() {}

    /** @param command makes a command line from a command's name and further flags */
    public static Document ofCompiles(Compiles compiles, BinaryOperator<String> command) {
        Verdict verdict = Verdict.of(compiles);
        List<String> next = new ArrayList<>();
        if (verdict.ranks()) {
            next.add(command.apply("passes", "") + "   # every pass");
            if (compiles.rows().stream()
                    .anyMatch(row -> !row.work().programCosts().isEmpty())) {
                next.add(command.apply("shaders", "") + "   # every file");
            }
        } else if (verdict.culprits().isEmpty()) {
            next.add(command.apply("top", "") + "   # where the time went");
        } else {
            next.add(command.apply("compiles", "") + "   # every compile");
            compiles.longest()
                    .filter(longest -> !compiles.hasSlicesAlone())
                    .ifPresent(longest -> next.add(command.apply(
                                    "passes",
                                    compiles.captures().size() > 1 ? "" : "--time " + worstRange(compiles, longest))
                            + "   # the hot passes"));
        }
        if (compiles.captures().stream().anyMatch(Compiles.Origin::hasFrames)) {
            next.add(command.apply("frames", "") + "   # every late frame");
        }
        return screenOf(verdict, next, command);
    }

    public static Document ofFrames(FrameReport report, BinaryOperator<String> command) {
        List<String> next = new ArrayList<>();
        report.worst()
                .filter(worst -> !report.capture().hasSlicesAlone())
                .ifPresent(worst -> next.add(
                        worst.isLostToCompiles() && !worst.feltPrograms().isEmpty()
                                ? command.apply(
                                                "passes",
                                                "--shader "
                                                        + ShellWords.quoted(worst.programNames()
                                                                .get(0))) + "   # inside that shader"
                                : command.apply(
                                                worst.cause().isCertainCompile() ? "passes" : "top",
                                                "--time " + FramesView.rangeOf(worst, report))
                                        + "   # inside the worst frame"));
        next.add(command.apply("frames", "") + "   # every late frame");
        if (!report.capture().facts().probe().calls().isEmpty()) {
            next.add(command.apply("shaders", "") + "   # every shader");
        }
        return screenOf(Verdict.of(report), next, command);
    }

    /** The worst run speaks for all. */
    public static Document ofRuns(FramesOfRuns runs, BinaryOperator<String> command) {
        List<String> next = new ArrayList<>(List.of(
                command.apply("frames", "") + "   # every run", command.apply("passes", "") + "   # the hot passes"));
        if (!runs.worst().capture().facts().probe().calls().isEmpty()) {
            next.add(command.apply("shaders", "") + "   # every shader");
        }
        return screenOf(Verdict.of(runs.worst()).withAnswer(FramesOfRunsView.answerOf(runs)), next, command);
    }

    private static String worstRange(Compiles compiles, Compile longest) {
        long startNanos = compiles.captures().get(0).facts().startNanos();
        return compiles.waitLongerThanAnyStall()
                .map(wait -> Numbers.timeRange(wait.startNanos(), wait.endNanos(), startNanos))
                .orElse(Numbers.timeRange(longest.startNanos(), longest.endNanos(), startNanos));
    }

    private static Document screenOf(Verdict verdict, List<String> next, BinaryOperator<String> command) {
        Document document = new Document();
        verdict.fillScreen(document);
        next.add(command.apply("report", "-o report.html") + "   # all of it on one page");
        document.data().with("next", next);
        return document.verbatim("Next:", next)
                .csv(
                        List.of(new Fields().with("verdict", verdict.text()).with("advice", verdict.cure())),
                        "verdict",
                        "advice");
    }
}
