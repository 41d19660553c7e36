package dev.hotpass.analysis;

import com.google.common.base.Suppliers;
import dev.hotpass.analysis.activity.Activities;
import dev.hotpass.analysis.activity.StackTraits;
import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analysis.path.CriticalPath;
import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analysis.samples.Presents;
import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.analysis.samples.ThreadKinds;
import dev.hotpass.analysis.shaders.Build;
import dev.hotpass.analysis.shaders.Builds;
import dev.hotpass.analysis.shaders.Diagnosis;
import dev.hotpass.analysis.timeline.ThreadTimeline;
import dev.hotpass.analysis.timeline.Timelines;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.ThreadKind;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Spans;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * All that is known of one whole recording. Each stage is worked out once, when it is first asked for, and no filter has
 * a part in any. The stages from {@link #order} on throw {@link InputException} for a capture without times. Thread-safe.
 */
public final class CompileAnalysis {
    private final SampleContexts contexts;
    private final Supplier<SampleOrder> order;
    private final Supplier<Timelines> timelines;
    private final Supplier<StackTraits> traits;
    private final Supplier<Presents> presents;
    private final Spans lateFrames;
    private final Supplier<Activities> activities = Suppliers.memoize(this::findActivities);
    private final Supplier<CriticalPath> path =
            Suppliers.memoize(() -> new CriticalPath(contexts(), order(), timelines(), activities(), presents()));
    private final Supplier<Builds> builds =
            Suppliers.memoize(() -> new Builds(contexts(), order(), traits(), activities(), this::path));
    private final Supplier<Diagnosis> diagnosis =
            Suppliers.memoize(() -> new Diagnosis(contexts(), order(), builds(), this::threadKind));
    private final Supplier<ThreadKind[]> threadKinds =
            Suppliers.memoize(() -> ThreadKinds.of(recording(), rules(), presents()));

    /** @param recording one capture, with one event on the CPU and perhaps the time off it */
    public CompileAnalysis(Recording recording, CompilerRules rules) {
        order = Suppliers.memoize(() -> {
            if (!recording.samples().isTimeline()) {
                throw new InputException(
                        "finding compiles needs timestamps, and this capture has none. Give the recording itself, or perf script text"
                                + " with its time field; hotpass passes works without.");
            }
            return new SampleOrder(recording);
        });
        contexts = new SampleContexts(recording, rules, order);

        traits = Suppliers.memoize(() -> new StackTraits(contexts));
        presents = Suppliers.memoize(() -> Presents.of(recording, rules, contexts.byStack()::roleOf));
        timelines = Suppliers.memoize(() -> new Timelines(contexts, order.get(), presents.get()));
        lateFrames = Spans.NONE;
    }

    private CompileAnalysis(CompileAnalysis earlier, int thread, Presents presents, Spans lateFrames) {
        contexts = earlier.contexts;
        order = earlier.order;
        timelines = Suppliers.memoize(() -> earlier.timelines().with(thread, presents));
        traits = earlier.traits;
        this.presents = () -> presents;
        this.lateFrames = lateFrames;
    }

    /**
     * The analysis once a thread's frames are known: their ends end its stalls.
     *
     * @param late the frames whose work is not to be taken for ordinary
     */
    public CompileAnalysis withFrames(int thread, List<DisplayFrame> frames, Spans late) {
        return new CompileAnalysis(this, thread, presents.get().with(thread, frames), late);
    }

    public Recording recording() {
        return contexts.recording();
    }

    public CompilerRules rules() {
        return contexts.rules();
    }

    public SampleContexts contexts() {
        return contexts;
    }

    public StackTraits traits() {
        return traits.get();
    }

    public SampleOrder order() {
        return order.get();
    }

    public Timelines timelines() {
        return timelines.get();
    }

    public Activities activities() {
        return activities.get();
    }

    public CriticalPath path() {
        return path.get();
    }

    public Builds builds() {
        return builds.get();
    }

    private Presents presents() {
        return presents.get();
    }

    private Activities findActivities() {
        return new Activities(contexts, order(), timelines(), traits(), presents(), lateFrames);
    }

    /** The part of a build in which its thread had a core. */
    public long cpuNanosOf(Build build) {
        ThreadTimeline timeline = timelines().of(build.thread());
        return build.lengthNanos()
                - timeline.nanosIn(ThreadTimeline.State.BLOCKED, build.fromNanos(), build.toNanos())
                - timeline.nanosIn(ThreadTimeline.State.RUNNABLE, build.fromNanos(), build.toNanos());
    }

    public Diagnosis diagnosis() {
        return diagnosis.get();
    }

    public ThreadKind threadKind(int thread) {
        return threadKinds.get()[thread];
    }

    /** Whether it is a system trace without samples, so that slices, if it has any, are all there is to go by. */
    public boolean hasSlicesAlone() {
        return recording().samples().size() == 0 && recording().intervals().size() > 0;
    }

    /** @param name the capture's, for reports */
    public Compiles.Origin origin(String name) {
        return new Compiles.Origin(
                name,
                recording().facts(),
                timelines().areMeasured(),
                timelines().knowWakers(),
                order().periodNanos(),
                hasSlicesAlone(),
                recording().hasFrames(),
                drawsNothing());
    }

    /** Whether it is of a compiler or a build: no GPU driver ran, and nothing presented. */
    public boolean drawsNothing() {
        return !contexts.entersDriver()
                && !recording().hasFrames()
                && !recording().intervals().has(IntervalTable.Kind.SLICE)
                && recording().facts().probe().calls().isEmpty()
                && IntStream.range(0, recording().threads().size())
                        .noneMatch(thread -> threadKind(thread) == ThreadKind.RENDER);
    }
}
