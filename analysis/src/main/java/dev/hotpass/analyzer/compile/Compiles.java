package dev.hotpass.analyzer.compile;

import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * When shaders were compiled, in time order within each capture.
 *
 * @param captures by {@link Compile#capture}
 * @param suspected bursts in a driver without names that look like compiling; they are in no total
 * @param suggestedRule the lines of a rule file that would make those certain, or none
 * @param reasons how a compile longer than the budget, or else than a usual frame, could have gone unseen
 * @param gate present if there is a budget
 */
public record Compiles(
        Passes passes,
        List<Origin> captures,
        List<Compile> rows,
        List<Compile> suspected,
        List<Wait> waits,
        List<String> suggestedRule,
        OptionalLong budgetNanos,
        List<Doubt> reasons,
        Optional<Gate> gate) {

    /** The reasons in words. */
    public List<String> doubts() {
        return Doubt.inWords(reasons);
    }
    /**
     * A capture that rows come from.
     *
     * @param hasSwitches whether it says when threads were blocked and preempted; if not, both are inferred
     * @param periodNanos the usual time between a running thread's samples
     * @param drawsNothing whether it is of a compiler or a build: no GPU driver ran, and nothing presented
     * @param hasSlicesAlone whether it has no samples, so that only the compiles that its slices mark are seen
     */
    public record Origin(
            String name,
            CaptureFacts facts,
            boolean hasSwitches,
            boolean hasWakeUps,
            long periodNanos,
            boolean hasSlicesAlone,
            boolean hasFrames,
            boolean drawsNothing) {}

    /** The compiles that share a thread, a caller or a chain of callers. */
    public record Group(Compile longest, int count, Amount amount, Amount cpu, long waitNanos) {}

    /** Whether CPU times come from timestamps, because the event is no clock. */
    public boolean isEstimate() {
        return (passes.event().unit() != Unit.NANOSECONDS && !hasSlicesAlone())
                || rows.stream().anyMatch(row -> row.event().unit() != Unit.NANOSECONDS);
    }

    /** Whether all the captures are system traces without samples. */
    public boolean hasSlicesAlone() {
        return !captures.isEmpty() && captures.stream().allMatch(Origin::hasSlicesAlone);
    }

    /** Whether all the captures are of compilers or builds, which have no frames to lose. */
    public boolean drawsNothing() {
        return !captures.isEmpty() && captures.stream().allMatch(Origin::drawsNothing);
    }

    /** Whether any compile has selected samples off the CPU. */
    public boolean hasOffCpuTime() {
        return rows.stream().anyMatch(row -> row.waitNanos() > 0);
    }

    public List<Group> byThread() {
        return grouped(Compile::thread);
    }

    /** Threads of one name in several captures are usually the same thread in another run. */
    public List<Group> byThreadOfAnyRun() {
        return captures.size() > 1 ? grouped(row -> row.thread().name()) : byThread();
    }

    public List<Group> byCaller() {
        return grouped(Compile::caller);
    }

    public List<Group> byChain() {
        return grouped(row -> row.callers().stream().map(Caller::name).toList());
    }

    /** The longest compile on a render or main thread. */
    public Optional<Compile> longestStall() {
        return rows.stream()
                .filter(row -> row.threadKind() != ThreadKind.BACKGROUND)
                .max(Comparator.comparingLong(Compile::wallNanos));
    }

    /** The compile that a verdict names: the longest stall, or else the longest in the background. */
    public Optional<Compile> longest() {
        return longestStall().or(() -> rows.stream().max(Comparator.comparingLong(Compile::wallNanos)));
    }

    public Optional<Wait> longestWait() {
        return waits.stream().max(Comparator.comparingLong(Wait::stalledNanos));
    }

    /** The longest wait, if it held its thread up for more certain compile time than any stall did. */
    public Optional<Wait> waitLongerThanAnyStall() {
        return longestWait()
                .filter(wait -> wait.compileNanos()
                        > longestStall().map(Compile::wallNanos).orElse(0L));
    }

    /** The compiles, and the waits for them, that certainly ran longer than the budget. */
    public int overBudgetCount() {
        return compilesOverBudget() + waitsOverBudget();
    }

    public int compilesOverBudget() {
        return (int) rows.stream()
                .filter(row -> row.wallNanos() > budgetNanos.orElse(Long.MAX_VALUE))
                .count();
    }

    public int waitsOverBudget() {
        return (int) waits.stream()
                .filter(wait -> wait.compileNanos() > budgetNanos.orElse(Long.MAX_VALUE))
                .count();
    }

    private List<Group> grouped(java.util.function.Function<Compile, Object> keys) {
        Map<Object, Group> groups = new LinkedHashMap<>();
        for (Compile row : rows) {
            Object key = keys.apply(row);
            Group earlier = groups.getOrDefault(key, new Group(row, 0, Amount.ZERO, Amount.ZERO, 0));
            boolean addsUp = row.event().unit() == passes.event().unit()
                    && (row.event().unit() == Unit.NANOSECONDS || row.event().measuresSameAs(passes.event()));
            groups.put(
                    key,
                    new Group(
                            row.wallNanos() > earlier.longest.wallNanos() ? row : earlier.longest,
                            earlier.count + 1,
                            addsUp ? earlier.amount.plus(row.amount()) : earlier.amount,
                            earlier.cpu.plus(row.cpu()),
                            earlier.waitNanos + row.waitNanos()));
        }
        List<Group> heaviestFirst = new ArrayList<>(groups.values());
        heaviestFirst.sort((a, b) -> Long.compare(b.cpu.weight() + b.waitNanos, a.cpu.weight() + a.waitNanos));
        return heaviestFirst;
    }
}
