package dev.hotpass.analysis.gate;

import com.google.common.math.LongMath;
import dev.hotpass.analysis.CompileAnalysis;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.activity.Doing;
import dev.hotpass.analysis.path.Piece;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.model.Recording;
import dev.hotpass.model.sums.Tally;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.SymbolAdvice;
import dev.hotpass.model.unwinding.CutOffStacks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Every reason why a gate cannot tell. Each is a sentence that names the doubt, and says how to settle it. */
public final class Doubts {
    private record Worst(String where, long nanos) {}

    private final String name;
    private final SelectedAnalysis selected;
    private final CompileAnalysis analysis;
    private final Map<Doing, Worst> worstByDoing = new EnumMap<>(Doing.class);

    /** @param name the capture's */
    public Doubts(String name, SelectedAnalysis selected) {
        this.name = name;
        this.selected = selected;
        analysis = selected.whole();
    }

    /**
     * Takes possible time that would break the limit.
     *
     * @param where such as "Frame 30", to begin a sentence
     */
    public void add(Supplier<String> where, Doing doing, long nanos) {
        Worst worst = worstByDoing.get(doing);
        if (worst == null || nanos > worst.nanos) {
            worstByDoing.put(doing, new Worst(where.get(), nanos));
        }
    }

    /** Takes a path whose possible time would break the limit, by the doubt that has most of it. */
    public void add(Supplier<String> where, List<Piece> pieces) {
        Tally<Doing> uncertain = new Tally<>();
        for (Piece piece : pieces) {
            if (piece.doing() != Doing.COMPILE && piece.doing().mayBeCompile()) {
                uncertain.add(piece.doing(), new Amount(1, piece.lengthNanos()));
            }
        }
        Doing most = uncertain.heaviestOr(Doing.COMPILE);
        add(
                where,
                most,
                most == Doing.COMPILE
                        ? Piece.certainNanos(pieces)
                        : uncertain.get(most).weight());
    }

    /** The worst case of each kind of possible time, longest first. */
    public List<String> ofPossibleTime() {
        return worstByDoing.entrySet().stream()
                .sorted(Comparator.comparingLong(entry -> -entry.getValue().nanos))
                .map(entry -> entry.getValue().where + " spent " + Numbers.roughMillis(entry.getValue().nanos) + " ms "
                        + sentenceOf(entry.getKey()))
                .toList();
    }

    /** How the recording itself could hide a compile of some length, wherever it lay. */
    public List<String> ofRecording(long limitNanos) {
        List<String> doubts = new ArrayList<>(ofDamage());
        Recording recording = analysis.recording();
        CaptureFacts facts = recording.facts();
        long periodNanos = analysis.order().periodNanos();
        if (LongMath.saturatedMultiply(facts.lostSamples(), periodNanos) > limitNanos) {
            doubts.add(name + " lost " + Numbers.counted(facts.lostSamples(), "sample")
                    + ", enough to hide a compile. Record at a lower rate, or with a larger buffer (perf's -m).");
        }
        if (recording.samples().size() == 0) {
            return doubts;
        }
        if (periodNanos > limitNanos && limitNanos > 0) {
            doubts.add(name + " has a sample every " + Numbers.roughMillis(periodNanos)
                    + " ms, so a compile can fall between two. Sample faster.");
        }
        if (facts.endNanos() - facts.startNanos() + periodNanos <= limitNanos) {
            doubts.add(name + " is too short to show a compile of " + Numbers.roughMillis(limitNanos)
                    + " ms. Check that the program ran, and record for longer.");
        }
        if (recording.sampledEvents().stream()
                .allMatch(id -> recording.tables().events().get(id).isTracepoint())) {
            doubts.add(name + " was sampled on " + recording.event().name()
                    + ", which says nothing of what ran in between. Record with -e cpu-clock -g too.");
        }
        if (!CutOffStacks.hasCallGraphs(recording)) {
            doubts.add(
                    facts.unwindFailures() > 0
                            ? "The stacks of " + name
                                    + " could not be unwound, so a compile goes unrecognized. Give its binaries with --symfs."
                            : name + " has no call graphs, so a compile goes unrecognized. Record with -g.");
        }
        return doubts;
    }

    /** What the probe could not log. */
    public List<String> ofProbe() {
        return analysis.recording().facts().probe().gaps().stream()
                .map(gap -> "The probe's log is not whole: " + gap + ".")
                .toList();
    }

    /** What is missing from the recording, so that not even frames on time clear it. */
    public List<String> ofDamage() {
        CaptureFacts facts = analysis.recording().facts();
        if (facts.run().hasFailed()) {
            return List.of(
                    "The recorded program " + facts.run().failure() + ", and what it did not get to cannot be judged.");
        }
        return facts.isCutShort()
                ? List.of(name + " is cut short or damaged, and the missing part cannot be judged.")
                : List.of();
    }

    private String sentenceOf(Doing doing) {
        return switch (doing) {
            case UNUSUAL_DRIVER_CODE, NEW_DRIVER_CODE ->
                "in a driver without names, at addresses that ordinary frames do not reach. "
                        + SymbolAdvice.sentences(selected.quality().strippedDrivers());
            case HINTED_COMPILE ->
                "below a name that speaks of compiling shaders, where no rule fits. If that is a compiler, name it with --rules.";
            case OPAQUE_CACHE_LOAD ->
                "loading a cached binary in a stripped driver, which may have rejected it and compiled. Check the link status that follows the load.";
            case NO_STACK ->
                "in samples whose stacks were not unwound. Give the binaries with --symfs, or record with a larger stack (perf's --call-graph dwarf,65528).";
            case UNSEEN ->
                analysis.hasSlicesAlone()
                        ? "with no stack sample, and no slice that marks a compile. Record with the linux.perf data source and the atrace categories gfx and view, or name your engine's slices with --rules."
                        : "with no sample to show what it ran. Record that thread, with kernel samples if it may have run there.";
            case SPIN ->
                "running until another thread's compile ended, as a busy wait does. If it is one, make it block.";
            case UNEXPLAINED_WAIT ->
                analysis.timelines().knowWakers()
                        ? "asleep while another thread compiled, and no recorded thread woke it. If it polls for that compile, make it block."
                        : "blocked while another thread compiled, and nothing shows who woke it. Record wake-ups too: perf's -e sched:sched_waking, or Perfetto's sched/sched_waking.";
            case COMPILE ->
                "on compiles, with silences that may have been preemption. Record with perf's --switch-events or simpleperf's --trace-offcpu.";
            case CACHE_LOAD, DRAWING, WORK, WAIT, STARVED -> throw new IllegalArgumentException(doing + " is no doubt");
        };
    }
}
