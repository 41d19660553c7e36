package dev.hotpass.analysis.shaders;

import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analysis.path.Piece;
import dev.hotpass.analysis.rules.Situation;
import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.analyzer.compile.Advice;
import dev.hotpass.analyzer.compile.ProgramCost;
import dev.hotpass.analyzer.compile.Shaders.Outcome;
import dev.hotpass.analyzer.compile.ThreadKind;
import dev.hotpass.analyzer.compile.Trigger;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Threads;
import dev.hotpass.model.run.ShaderProgram;
import dev.hotpass.model.sums.Tally;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Gives a stall or a program its one outcome, by what cost most, and its one cure. Every command asks here. Thread-safe. */
public final class Diagnosis {
    /**
     * What held a path up.
     *
     * @param programs those that cost enough to be felt, the costliest first
     */
    public record Finding(List<ProgramCost> programs, Trigger trigger, Advice advice) {}

    private final Recording recording;
    private final Builds builds;
    private final Advisor advisor;
    private final IntFunction<ThreadKind> threadKinds;

    public Diagnosis(SampleContexts contexts, SampleOrder order, Builds builds, IntFunction<ThreadKind> threadKinds) {
        recording = contexts.recording();
        this.builds = builds;
        this.threadKinds = threadKinds;
        advisor = new Advisor(contexts, order, builds);
    }

    /** Each program on one thread's path, however little it cost, the costliest first. */
    public List<ProgramCost> programsOn(int waiter, List<Piece> path) {
        return builds.on(waiter, path).stream()
                .collect(Collectors.groupingBy(Build::program, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(parts -> costOf(parts, waiter))
                .sorted(Comparator.comparingLong(cost -> -cost.nanos()))
                .toList();
    }

    /** For some builds of one program, whomever they held up. */
    public ProgramCost of(List<Build> parts) {
        return costOf(parts, Threads.NONE);
    }

    /**
     * For a path with a compile on it. The programs have the say; without any, its samples have.
     *
     * @param compile the longest piece of the thread that compiled most
     * @param trigger what its samples show to have set it off
     * @param isAsked whether the app's own code asked for it, so that the thread is no driver's
     */
    public Finding ofCompile(
            int waiter, List<Piece> path, Piece compile, IntList rows, Trigger trigger, boolean isAsked) {
        List<ProgramCost> programs =
                programsOn(waiter, path).stream().filter(ProgramCost::isFelt).toList();
        long untiedNanos = builds.untiedNanosOn(path);
        if (untiedNanos > programs.stream().mapToLong(ProgramCost::nanos).sum()) {
            return new Finding(programs, Trigger.DRAW, advisor.forCompileWithoutProgram(compile.thread()));
        }
        Situation situation = switch (trigger) {
            case DRAW -> Situation.FIRST_DRAW;
            case LINK -> Situation.LINK;
            case UNKNOWN -> Situation.ANY;
        };
        return ProgramCost.leading(programs)
                .map(cost -> new Finding(programs, triggerOf(cost.outcome(), trigger), cost.advice()))
                .orElseGet(() -> new Finding(
                        programs,
                        trigger,
                        advisor.forSamples(
                                placed(situation, waiter, compile.thread(), compile.fromNanos(), isAsked), rows)));
    }

    /** For a path whose time went to loading binaries. */
    public Advice ofCacheLoad(List<ProgramCost> programs, IntList rows) {
        return ProgramCost.leading(programs)
                .filter(ProgramCost::isFelt)
                .map(ProgramCost::advice)
                .orElseGet(() -> advisor.forSamples(Situation.CACHE_LOAD, rows));
    }

    private ProgramCost costOf(List<Build> parts, int waiter) {
        Tally<Outcome> byOutcome = new Tally<>();
        parts.forEach(part -> byOutcome.add(part.reason().outcome(), new Amount(1, part.lengthNanos())));
        Outcome outcome = byOutcome.heaviestOr(Outcome.COMPILED);
        Build longest = parts.stream()
                .filter(part -> part.reason().outcome() == outcome)
                .max(Comparator.comparingLong(Build::lengthNanos))
                .orElseThrow();
        long nanos = byOutcome.sum().weight();
        long inferredNanos = parts.stream()
                .filter(Build::isInferred)
                .mapToLong(Build::lengthNanos)
                .sum();
        return new ProgramCost(
                longest.program(),
                nanos,
                outcome,
                inferredNanos * 2 > nanos,
                nanos < ShaderProgram.MIN_FELT_NANOS
                                || builds.isFile(longest.program())
                                || (outcome == Outcome.CACHE_HIT
                                        && builds.isBeforeFirstFrame(longest.thread(), longest.fromNanos()))
                        ? Advice.NONE
                        : advisor.forBuild(
                                placed(
                                        situationOf(outcome),
                                        waiter,
                                        longest.thread(),
                                        longest.fromNanos(),
                                        builds.isGameThread(longest.thread())),
                                longest));
    }

    /** When and where a compile ran can change its cure. The app cannot start a driver's thread earlier, nor another process's. */
    private Situation placed(Situation situation, int waiter, int thread, long timeNanos, boolean isAsked) {
        if (situation == Situation.DUPLICATE || situation == Situation.BINARY_REJECTED) {
            return situation;
        } else if (builds.isBeforeFirstFrame(thread, timeNanos)) {
            return Situation.LOADING;
        } else if (!isAsked || (situation != Situation.LINK && situation != Situation.ANY)) {
            return situation;
        } else if (waiter == thread || waiter == Threads.NONE) {
            return threadKinds.apply(thread) == ThreadKind.BACKGROUND ? Situation.WORKER : situation;
        }
        return recording.threads().get(thread).pid()
                        == recording.threads().get(waiter).pid()
                ? Situation.AWAITED
                : situation;
    }

    private static Situation situationOf(Outcome outcome) {
        return switch (outcome) {
            case COMPILED -> Situation.LINK;
            case COMPILED_AT_DRAW -> Situation.FIRST_DRAW;
            case RECOMPILED -> Situation.RECOMPILED;
            case DUPLICATE -> Situation.DUPLICATE;
            case CACHE_HIT -> Situation.CACHE_LOAD;
            case BINARY_REJECTED -> Situation.BINARY_REJECTED;
        };
    }

    private static Trigger triggerOf(Outcome outcome, Trigger sampled) {
        return switch (outcome) {
            case COMPILED -> Trigger.LINK;
            case COMPILED_AT_DRAW, RECOMPILED -> Trigger.DRAW;
            case DUPLICATE, CACHE_HIT, BINARY_REJECTED -> sampled;
        };
    }
}
