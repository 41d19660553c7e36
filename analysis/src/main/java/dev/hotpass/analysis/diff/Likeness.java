package dev.hotpass.analysis.diff;

import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.report.FrameChange;
import dev.hotpass.model.run.RunFacts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds where the two sides of a comparison did not do the same, so that what is missing from one proves nothing. */
final class Likeness {
    private static final String BEFORE = "A run before";
    private static final String AFTER = "A run after";

    private Likeness() {}

    static List<Doubt> doubtsOf(Runs runs, Optional<FrameChange> frames) {
        List<Doubt> doubts = new ArrayList<>();
        RunCounts compile = runs.counts(RunSummary.Whole::compile);
        boolean isWarmBefore = IntStream.range(0, runs.beforeCount())
                .anyMatch(run -> runs.get(run).cache() == RunFacts.Cache.ON);
        boolean isWarmAfter = IntStream.range(runs.beforeCount(), runs.size())
                .anyMatch(run -> runs.get(run).cache() == RunFacts.Cache.ON);
        // Where both had their caches on, the first may have filled them for the second.
        if (isWarmAfter && (!isWarmBefore || compile.factor() * NoiseModel.USUAL_MACHINE_FACTOR < 1)) {
            doubts.add(Doubt.Kind.WARM_CACHE.about(AFTER));
        } else if (isWarmBefore && !isWarmAfter) {
            doubts.add(Doubt.Kind.WARM_CACHE.about(BEFORE));
        } else if (frames.filter(Likeness::missesAStall).isPresent()
                || (compile.meanWeightBefore() > 0
                        && isShorter(runs, runs.counts(RunSummary.Whole::total).minus(compile)))) {
            doubts.add(Doubt.Kind.ENDED_EARLY.about(AFTER));
        }
        return doubts;
    }

    private static boolean missesAStall(FrameChange frames) {
        return frames.stalls().stream()
                .flatMap(stall -> stall.before().indexes().stream())
                .anyMatch(index -> index > frames.after().lastIndex());
    }

    /** Both the time outside compiles and the work done in it fell by more than a machine explains, and by a notable part of the run. */
    private static boolean isShorter(Runs runs, RunCounts other) {
        RunCounts rest = runs.counts(run -> new Amount(1, run.nanosOutsideCompiles()));
        double wholeNanos = runs.counts(run -> new Amount(1, run.nanos())).meanWeightBefore();
        return rest.factor() * NoiseModel.USUAL_MACHINE_FACTOR < 1
                && other.factor() * NoiseModel.USUAL_MACHINE_FACTOR < 1
                && rest.meanWeightBefore() - rest.meanWeightAfter() > CompileChange.NOTABLE_CHANGE * wholeNanos;
    }
}
