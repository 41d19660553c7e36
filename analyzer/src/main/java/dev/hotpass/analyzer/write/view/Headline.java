package dev.hotpass.analyzer.write.view;

import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.compile.ThreadKind;
import dev.hotpass.analyzer.compile.Wait;
import dev.hotpass.analyzer.compile.Work;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.text.Numbers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The answer to "was it shader compilation?", in sentences that can be pasted into a bug report. */
public final class Headline {
    private Headline() {}

    public static String of(Compiles compiles, double framesPerSecond) {
        if (compiles.rows().isEmpty()
                && compiles.suspected().isEmpty()
                && compiles.waits().isEmpty()) {
            return compiles.doubts().isEmpty()
                    ? Caveats.noCompiler(compiles.passes())
                    : "Cannot tell whether shaders were compiled. "
                            + compiles.doubts().get(0);
        }
        List<String> sentences = new ArrayList<>();
        if (!compiles.rows().isEmpty()) {
            sentences.add(totals(compiles));
        }
        if (!compiles.suspected().isEmpty()) {
            sentences.add(suspected(compiles));
        }
        Optional<Wait> wait = compiles.longestWait();
        if (!compiles.rows().isEmpty() && (compiles.longestStall().isPresent() || wait.isEmpty())) {
            sentences.add(longest(compiles, framesPerSecond));
        }
        wait.ifPresent(longest -> sentences.add(waited(compiles, longest)));
        return String.join(" ", sentences);
    }

    /** For captures without timestamps. */
    public static String ofUntimed(Passes passes) {
        Amount amount = passes.compile();
        if (amount.samples() == 0) {
            return Caveats.noKnownCompiler(passes);
        }
        // Folded weights have no unit, and so say less than their number of samples.
        boolean hasUnit = !passes.event().equals(Event.SAMPLES);
        return (passes.captureCount() > 1
                        ? "Summed over " + Numbers.counted(passes.captureCount(), "capture")
                                + (passes.mayBeOfShaders() ? ", shader compilation" : ", compiling")
                        : passes.mayBeOfShaders() ? "Shader compilation" : "Compiling")
                + " took "
                + (hasUnit ? Numbers.withError(amount, passes.event()) : Numbers.counted(amount.samples(), "sample"))
                + ", or " + Numbers.percent(amount.shareOf(passes.total()))
                + " of the capture. Without timestamps, single compiles cannot be told apart.";
    }

    /** One line on the worst certain stall, or empty where the evidence does not say. */
    public static String advice(Compiles compiles) {

        Optional<Wait> wait = compiles.waitLongerThanAnyStall();
        Optional<Work> longest =
                wait.map(Wait::work).or(() -> compiles.longestStall().map(Compile::work));
        if (longest.isEmpty()) {
            return compiles.longest()
                    .filter(compile -> compile.work().causeAndCure().isBesidePlay())
                    .map(compile ->
                            Wording.about("the longest compile", compile.work().advice()))
                    .orElse("");
        }
        // That loading needs no warm-up must not pass for a word on the stalls that do.
        return Stream.concat(
                        compiles.rows().stream()
                                .filter(row -> row.threadKind() != ThreadKind.BACKGROUND)
                                .map(row -> Map.entry(row.wallNanos(), row.work())),
                        compiles.waits().stream().map(each -> Map.entry(each.compileNanos(), each.work())))
                .filter(stall -> longest.get().causeAndCure().isBesidePlay()
                        && !stall.getValue().advice().isEmpty()
                        && !stall.getValue().causeAndCure().isBesidePlay())
                .max(Map.Entry.comparingByKey())
                .map(stall -> Wording.about(
                        "the longest stall after loading", stall.getValue().advice()))
                .orElse(Wording.about(
                        wait.isPresent() ? "the longest wait" : "the longest stall",
                        longest.get().advice()));
    }

    private static String totals(Compiles compiles) {
        List<Compiles.Group> threads = compiles.byThreadOfAnyRun();
        // A thread whose stalls are felt comes first, even beside a busier warm-up thread.
        Compiles.Group main = threads.get(0);
        Amount everywhere = Amount.ZERO;
        long waitNanos = 0;
        for (Compiles.Group group : threads) {
            main = isBackground(main) && !isBackground(group) ? group : main;
            everywhere = everywhere.plus(group.cpu());
            waitNanos += group.waitNanos();
        }
        SampledThread thread = main.longest().thread();
        int programs = compiles.rows().stream()
                .filter(row -> row.thread().equals(thread)
                        || (compiles.captures().size() > 1
                                && row.thread().name().equals(thread.name())))
                .mapToInt(row -> row.work().programs())
                .sum();
        String subject = compiles.rows().stream()
                                        .filter(row -> row.work().isShader())
                                        .mapToLong(Compile::wallNanos)
                                        .sum()
                                * 10
                        < compiles.rows().stream().mapToLong(Compile::wallNanos).sum()
                ? "compiling that no driver or shader compiler asked for"
                : "shader compilation";
        return (compiles.captures().size() > 1
                        ? "Summed over " + Numbers.counted(compiles.captures().size(), "capture") + ", " + subject
                        : Character.toUpperCase(subject.charAt(0)) + subject.substring(1))
                + " took " + timeOf(main.cpu(), main.waitNanos(), compiles) + " of " + thread.name()
                + processOf(main.longest(), compiles)
                + " (" + main.longest().threadKind().label() + " thread) in "
                + Numbers.counted(main.count(), "compile")
                + (programs > main.count() ? " of at least " + Numbers.counted(programs, "program") : "")
                + (threads.size() == 1
                        ? ""
                        : ", and " + timeOf(everywhere.minus(main.cpu()), waitNanos - main.waitNanos(), compiles)
                                + " of " + Numbers.counted(threads.size() - 1, "other thread"))
                + (compiles.hasSlicesAlone() ? ", measured by slices." : ".");
    }

    private static String longest(Compiles compiles, double framesPerSecond) {
        boolean isStall = compiles.longestStall().isPresent();
        Compile longest = compiles.longest().orElseThrow();
        return (isStall
                        ? "The longest stall was "
                        : "No render or main thread compiled or waited; the longest compile was ")
                + Numbers.roughMillis(longest.wallNanos()) + " ms"
                + (isStall
                        ? ", or " + Numbers.oneDecimal(longest.frames(framesPerSecond)) + " frames at "
                                + Numbers.plain(framesPerSecond) + " Hz"
                        : "")
                + (compiles.byThreadOfAnyRun().size() > 1
                        ? ", on " + longest.thread().name() + processOf(longest, compiles)
                        : "")
                + ", at "
                + sinceStart(compiles, longest.capture(), longest.startNanos())
                + (longest.starvedNanos() * 10 > longest.wallNanos()
                        ? " (" + Numbers.roughMillis(longest.starvedNanos()) + " ms of it starved)"
                        : "")
                + Wording.inPrograms(longest.work().programCosts()) + ": mostly in " + longest.compiler()
                + (longest.enteredThrough().equals(longest.compiler()) ? "" : " through " + longest.enteredThrough())
                + askedBy(longest.callers()) + ".";
    }

    private static String suspected(Compiles compiles) {
        Amount cpu = compiles.suspected().stream().map(Compile::cpu).reduce(Amount.ZERO, Amount::plus);
        Compile longest = Collections.max(compiles.suspected(), Comparator.comparingLong(Compile::wallNanos));
        boolean enclosesCertain = compiles.rows().stream()
                .anyMatch(row -> row.capture() == longest.capture()
                        && row.thread().equals(longest.thread())
                        && row.startNanos() >= longest.startNanos()
                        && row.endNanos() <= longest.endNanos());
        return (compiles.rows().isEmpty() ? "Cannot tell for certain: " : "A further ") + timeOf(cpu, 0, compiles)
                + " in " + longest.compiler() + " looks like compiling, in "
                + Numbers.counted(compiles.suspected().size(), "suspected compile") + "; the longest lasted "
                + Numbers.roughMillis(longest.wallNanos())
                + (enclosesCertain ? " ms with the certain compiling inside it, on " : " ms, on ")
                + longest.thread().name()
                + ", at " + sinceStart(compiles, longest.capture(), longest.startNanos()) + askedBy(longest.callers())
                + ".";
    }

    private static String waited(Compiles compiles, Wait longest) {
        return longest.thread().name() + (longest.isInferred() ? " likely waited " : " waited ")
                + Numbers.roughMillis(longest.stalledNanos()) + " ms for a "
                + (longest.suspectedNanos() > longest.compileNanos() ? "suspected " : "") + "compile on "
                + longest.worker().name() + ", at " + sinceStart(compiles, longest.capture(), longest.startNanos())
                + askedBy(longest.callers())
                + (compiles.waits().size() > 1
                        ? "; that is the longest of "
                                + Numbers.counted(compiles.waits().size(), "wait")
                        : "")
                + ".";
    }

    /** In a system trace many apps have a thread of one name. Empty where the capture has one process. */
    private static String processOf(Compile compile, Compiles compiles) {
        CaptureFacts facts = compiles.captures().get(compile.capture()).facts();
        int pid = compile.thread().pid();
        String name = facts.processNames().get(pid);
        if (compiles.captures().size() > 1 || facts.processNames().size() < 2 || name == null) {
            return "";
        }
        return " in " + (name.equals(compile.thread().name()) ? "pid " + pid : facts.nameOfProcess(pid));
    }

    private static String askedBy(List<Caller> callers) {
        return callers.isEmpty() ? "" : ", asked for by " + Wording.chain(Cells.first(2, callers));
    }

    private static String sinceStart(Compiles compiles, int capture, long timeNanos) {
        return Numbers.roughSeconds(
                timeNanos - compiles.captures().get(capture).facts().startNanos());
    }

    private static boolean isBackground(Compiles.Group group) {
        return group.longest().threadKind() == ThreadKind.BACKGROUND;
    }

    /** Every wait is traced, so only the part on the CPU has a sampling error. */
    private static String timeOf(Amount cpu, long waitNanos, Compiles compiles) {
        return (compiles.isEstimate() ? "an estimated " : "")
                + (compiles.hasSlicesAlone()
                        ? Numbers.roughMillis(cpu.weight() + waitNanos)
                        : Numbers.roughMillis(cpu.weight() + waitNanos, cpu.weightError()))
                + " ms"
                + (waitNanos == 0 ? "" : " (" + Numbers.roughMillis(waitNanos) + " ms waiting)");
    }
}
