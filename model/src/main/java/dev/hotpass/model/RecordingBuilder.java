package dev.hotpass.model;

import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.Clock;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Source;
import dev.hotpass.model.run.ProbeLog;
import dev.hotpass.model.run.RunFacts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/** Collects one recording. Not thread-safe: parallel readers take turns, in file order, so that ids are repeatable. */
public final class RecordingBuilder {

    private final String captureName;
    private final Tables tables;
    private final StackTable stacks;
    private final RecentStacks recentStacks;
    private final Map<String, String> properties = new LinkedHashMap<>();
    private final Map<Integer, String> processNames = new HashMap<>();
    private final List<String> warnings = new ArrayList<>();
    private SampleTable samples;
    private final IntervalTable intervals = new IntervalTable();
    private final boolean keepsIntervals;
    private final Scheduling scheduling;
    private long[] lastUsesByAlias = new long[16];
    private long rowCount;
    private Source source = Source.NONE;
    private Clock clock = Clock.UNKNOWN;
    private RunFacts run = RunFacts.UNKNOWN;
    private ProbeLog probe = ProbeLog.NONE;
    private boolean isCutShort;
    private long startNanos = Long.MAX_VALUE;
    private long endNanos = SampleTable.NO_TIME;
    private long totalWeight;
    private long lostSamples;
    private long unwindFailures;
    private long unendedOffCpuSamples;

    public RecordingBuilder(String captureName, boolean requiresTimeline) {
        this(captureName, new Tables(), new StackTable(), new SampleTable(requiresTimeline), requiresTimeline);
    }

    private RecordingBuilder(
            String captureName, Tables tables, StackTable stacks, SampleTable samples, boolean keepsIntervals) {
        this.captureName = captureName;
        this.tables = tables;
        this.stacks = stacks;
        this.samples = samples;
        this.keepsIntervals = keepsIntervals;
        recentStacks = new RecentStacks(stacks);
        scheduling = new Scheduling(intervals, keepsIntervals);
    }

    /**
     * A recording's samples and facts, with the intervals, threads and facts that {@code additions} gives the builder.
     * It must add no samples or stacks, since those are shared. Threads keep their ids.
     */
    public static Recording withOtherIntervals(
            String captureName, Recording base, Consumer<RecordingBuilder> additions) {
        RecordingBuilder builder =
                new RecordingBuilder(captureName, new Tables(base.tables()), base.stacks(), base.samples(), true);
        builder.addFacts(base.facts());
        Threads threads = base.threads();
        builder.lastUsesByAlias = new long[base.tables().threads().size()];
        Arrays.setAll(
                builder.lastUsesByAlias,
                alias -> base.tables().threads().get(alias).equals(threads.get(threads.idOf(alias))) ? 1 : 0);
        additions.accept(builder);
        Recording built = builder.build(threads::idOf);
        return new Recording(
                built.tables(),
                base.stacks(),
                base.samples(),
                built.threads(),
                built.intervals(),
                built.facts(),
                base.defaultEvent());
    }

    public Tables tables() {
        return tables;
    }

    public StackTable stacks() {
        return stacks;
    }

    /** See {@link RecentStacks#intern}. */
    public int internStack(int thread, int[] framesLeafFirst, int from, int to) {
        return recentStacks.intern(thread, framesLeafFirst, from, to);
    }

    public void addSample(int stack, int thread, int event, long timeNanos, int cpu, long weight) {
        addSamples(stack, thread, event, timeNanos, cpu, weight, 1);
    }

    public void addSamples(int stack, int thread, int event, long timeNanos, int cpu, long weight, long count) {
        // One check here keeps every later sum in range.
        totalWeight += weight;
        if (weight < 0 || totalWeight < 0) {
            throw Amount.overweight(captureName);
        }
        if (thread >= lastUsesByAlias.length) {
            lastUsesByAlias = Arrays.copyOf(lastUsesByAlias, 2 * thread);
        }
        lastUsesByAlias[thread] = ++rowCount;
        coverTime(timeNanos);
        samples.add(
                stack,
                thread,
                event,
                timeNanos < SampleTable.AFTER_THE_END ? timeNanos : Math.max(0, endNanos),
                cpu,
                weight,
                count);
    }

    /** Whether intervals are kept. Only what reads a timeline has a use for them. */
    public boolean keepsIntervals() {
        return keepsIntervals;
    }

    public void addInterval(IntervalTable.Kind kind, int tid, long fromNanos, long toNanos, String label) {
        if (keepsIntervals && toNanos > fromNanos) {
            intervals.add(kind, tid, fromNanos, toNanos, label);
        }
    }

    /** Takes over another recording's intervals of some kinds, and its threads. */
    public void addIntervals(Recording other, Predicate<IntervalTable.Kind> isWanted) {
        if (keepsIntervals) {
            intervals.addAll(other.intervals(), isWanted);
            other.threads().showTo(scheduling);
        }
    }

    public void addWakeUps(WakeUpTable other) {
        for (int row = 0; row < other.size(); row++) {
            wakeUp(other.wokenTid(row), other.wakerTid(row), other.timeNanos(row));
        }
    }

    /** For the scheduler's tracepoints, and for threads that may have no sample. */
    public Scheduling scheduling() {
        return scheduling;
    }

    /** A thread left the CPU. Of two such records in a row the later holds, since the one between was lost. */
    public void switchOut(int tid, long timeNanos, boolean isPreempted) {
        scheduling.switchOut(tid, timeNanos, isPreempted);
    }

    public void switchIn(int tid, long timeNanos) {
        scheduling.switchIn(tid, timeNanos);
    }

    /** See {@link WakeUpTable#wakerTid}. */
    public void wakeUp(int wokenTid, int wakerTid, long timeNanos) {
        if (keepsIntervals && wokenTid > 0) {
            intervals.wakeUps().add(wokenTid, wakerTid, timeNanos);
        }
    }

    /** Widens the capture's span of time. */
    public void coverTime(long timeNanos) {
        if (timeNanos != SampleTable.NO_TIME && timeNanos < SampleTable.AFTER_THE_END) {
            startNanos = Math.min(startNanos, timeNanos);
            endNanos = Math.max(endNanos, timeNanos);
        }
    }

    /** For readers that must hold samples back. Call it after the last sample. */
    public void sortSamplesByTime() {
        if (samples.isTimeline() && !samples.isInTimeOrder()) {
            SampleTable sorted = new SampleTable(true);
            for (int row : samples.rowsByTime()) {
                sorted.addRowOf(samples, row, samples.stack(row), samples.thread(row), samples.event(row));
            }
            samples = sorted;
        }
    }

    public void setSource(Source format) {
        source = format;
    }

    public void setClock(Clock samplesClock) {
        clock = samplesClock;
    }

    /** Records a fact for {@code info} to show, unless it is blank. */
    public void setProperty(String name, String value) {
        if (!value.isBlank()) {
            properties.put(name, value.strip());
        }
    }

    public void setProcessName(int pid, String name) {
        processNames.put(pid, name);
    }

    public void addLostSamples(long count) {
        lostSamples += count;
    }

    public void addUnwindFailures(long count) {
        unwindFailures += count;
    }

    public void addUnendedOffCpuSamples(long count) {
        unendedOffCpuSamples += count;
    }

    /** Adds a warning, behind the capture's name. */
    public void warn(String sentence) {
        warnings.add(captureName + ": " + sentence);
    }

    /** As {@link #warn}, where samples are missing: a gate cannot pass such a capture. */
    public void warnOfLoss(String sentence) {
        isCutShort = true;
        warn(sentence);
    }

    /** Takes over another capture's facts. A property on which the captures disagree becomes "various". */
    public void addFacts(CaptureFacts facts) {
        run = source.format().isEmpty() ? facts.run() : RunFacts.UNKNOWN;
        probe = source.format().isEmpty() ? facts.probe() : ProbeLog.NONE;
        clock = source.format().isEmpty() || clock == facts.clock() ? facts.clock() : Clock.UNKNOWN;
        source = source.sharedWith(facts.source());
        isCutShort |= facts.isCutShort();
        for (Map.Entry<String, String> property : facts.properties().entrySet()) {
            String earlier = properties.getOrDefault(property.getKey(), property.getValue());
            properties.put(property.getKey(), earlier.equals(property.getValue()) ? earlier : "various");
        }
        processNames.putAll(facts.processNames());
        coverTime(facts.startNanos());
        coverTime(facts.endNanos());
        lostSamples += facts.lostSamples();
        unwindFailures += facts.unwindFailures();
        unendedOffCpuSamples += facts.unendedOffCpuSamples();
        warnings.addAll(facts.warnings());
    }

    public Recording build() {
        return build(alias -> Threads.keyOf(tables.threads().get(alias)));
    }

    /** @param threadKeys for each row of the table of threads, something that is equal for the rows of one thread */
    public Recording build(IntFunction<Object> threadKeys) {
        CaptureFacts facts = new CaptureFacts(
                source,
                clock,
                Collections.unmodifiableMap(properties),
                Collections.unmodifiableMap(processNames),
                endNanos == SampleTable.NO_TIME ? SampleTable.NO_TIME : startNanos,
                endNanos,
                lostSamples,
                unwindFailures,
                unendedOffCpuSamples,
                isCutShort,
                List.copyOf(warnings),
                run,
                probe);
        Threads threads = new Threads(
                tables.threads(),
                threadKeys,
                Arrays.copyOf(lastUsesByAlias, tables.threads().size()));
        threads.addLives(scheduling.finish(), tables, samples);
        Event firstEvent = tables.events().size() > 0 ? tables.events().get(0) : Event.SAMPLES;
        return new Recording(tables, stacks, samples, threads, intervals, facts, firstEvent);
    }
}
