package dev.hotpass.analyzer.frames;

import com.google.common.collect.ImmutableMap;
import dev.hotpass.analyzer.compile.Advice;
import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.compile.ProgramCost;
import dev.hotpass.analyzer.compile.Trigger;
import dev.hotpass.analyzer.compile.Work;
import dev.hotpass.model.run.ShaderProgram;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One displayed frame, and where its time went.
 *
 * @param index among its source's frames, from zero
 * @param allowedNanos the longest that it could have lasted without being late
 * @param sourceVerdict what its source says of it, or empty
 * @param nanosByCause they add up to the frame
 * @param certainNanos what certainly went to compiles: {@link #compileNanos}, less waits that only loose timing ties to one
 * @param possibleNanos the most that can have gone to compiles, {@link #compileNanos} included
 * @param isLostToCompiles whether it is late, and would have been shown sooner without its compiles
 * @param mayBeLostToCompiles the same, were all that is in doubt at its worst
 * @param callers innermost first: the chain that asked for the compile, or else the heaviest stack of what held it up
 * @param waitedFor for a late frame whose cause is {@link Cause#OTHER_WAIT}, where that can be told
 * @param work what it compiled or waited for, if anything
 * @param waitedForCompile whether that work, certain or suspected, ran on another thread
 * @param path what held a late frame up, on its own thread and on those that it waited for, in the order of their starts
 * @param programCosts each program on its path, however little it cost, the costliest first
 * @param causeAndCure of its compile or cache load
 */
public record JudgedFrame(
        int index,
        long startNanos,
        long endNanos,
        long allowedNanos,
        String sourceVerdict,
        Cause cause,
        Map<Cause, Long> nanosByCause,
        long certainNanos,
        long possibleNanos,
        boolean isLostToCompiles,
        boolean mayBeLostToCompiles,
        List<Caller> callers,
        Optional<FrameWait> waitedFor,
        Optional<Work> work,
        boolean waitedForCompile,
        Trigger trigger,
        List<Step> path,
        List<ProgramCost> programCosts,
        Advice causeAndCure) {

    public long lengthNanos() {
        return endNanos - startNanos;
    }

    public boolean isLate() {
        return lengthNanos() > allowedNanos;
    }

    public long nanosOf(Cause part) {
        return nanosByCause.getOrDefault(part, 0L);
    }

    /** Its thread's own compiling, and its waits for that of others. */
    public long compileNanos() {
        return nanosOf(Cause.COMPILE) + nanosOf(Cause.WAITED_FOR_COMPILE);
    }

    /** The programs that held it up by a millisecond or more, the costliest first. */
    public List<ProgramCost> feltPrograms() {
        return programCosts.stream().filter(ProgramCost::isFelt).toList();
    }

    /** Those of {@link #feltPrograms}. */
    public List<String> programNames() {
        return feltPrograms().stream().map(cost -> cost.program().name()).toList();
    }

    /** The time of its path that went into each program, the costliest first. */
    public Map<ShaderProgram, Long> nanosByProgram() {
        return programCosts.stream().collect(ImmutableMap.toImmutableMap(ProgramCost::program, ProgramCost::nanos));
    }

    /** How to avoid its compile or cache load, in two sentences; or empty. */
    public String advice() {
        return causeAndCure.text();
    }

    /** Whether building or loading programs made it late, or is suspected to have. */
    public boolean isStalledByPrograms() {
        return isLate() && (mayBeLostToCompiles || cause == Cause.CACHE_LOAD);
    }

    /** A lower bound. */
    public int programs() {
        return work.map(Work::programs).orElse(0);
    }
}
