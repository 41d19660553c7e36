package dev.hotpass.analyzer.page;

import static java.util.Objects.requireNonNull;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.compiles.CompileTotals;
import dev.hotpass.analysis.context.Contexts;
import dev.hotpass.analysis.diff.FunctionKey;
import dev.hotpass.analysis.timeline.ThreadTimeline;
import dev.hotpass.analysis.timeline.Timelines;
import dev.hotpass.analyzer.compile.CompileOptions;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.ThreadKind;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.analyzer.write.flame.Layers;
import dev.hotpass.flamegraph.Layer;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Spans;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import dev.hotpass.model.sums.Amounts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Samples that add up: one event of some captures, or one side of a comparison. Times count from each capture's own
 * start, as those of {@code --time +1s,+2s} do.
 */
final class Series {

    /** Times are on the capture's clock. */
    record ThreadSpans(int thread, Spans blocked, Spans starved) {}

    /** The one capture of a series, as its first event sees it. */
    record LoneCapture(String name, SelectedAnalysis analysis) {}

    /**
     * @param stepNanos zero unless samples were pooled, as {@link SamplePools} has it
     * @param exact where none were
     */
    record HeldRows(PageRows rows, long stepNanos, Spans exact) {}

    private static final int UNMAPPED = -1;

    final String label;

    /** Those of all captures but the latest, which stay where they are until it is known which frames need theirs. */
    private HeldRows earlierRows = new HeldRows(new PageRows(), 0, Spans.NONE);

    private @Nullable CaptureRows latestRows;
    private final PageLimits limits;
    private int rowCountAfterPooling;
    private boolean isTimeline = true;
    private boolean hasSamples;

    /** Each thread's recorded states, by the page's thread id. Those of several captures would hide each other. */
    final List<ThreadSpans> states = new ArrayList<>();

    /** Null unless the page is to hold the programs' sources. */
    @Nullable
    Path sourceFolder;

    final CompileOptions options;

    /** Kept only where it names programs, or a filter on time may cut its frames. */
    private @Nullable LoneCapture lone;

    private final Set<SampledThread> leftOutThreads = new HashSet<>();
    private final PageTables tables;
    private final CompileTotals totals;
    private final WorkContexts work = new WorkContexts();
    private List<FrameReport> framesByProcess = List.of();
    private int captureCount;
    private final RecordingBuilder mergedFacts = new RecordingBuilder("", false);

    private long durationNanos;

    Series(String label, PageTables tables, CompileOptions options, PageLimits limits) {
        this.limits = limits;
        totals = new CompileTotals(options);
        this.options = options;
        this.label = label;
        this.tables = tables;
    }

    /** @param named has the same frames; in a comparison, without what the other side's format lacks */
    void add(String name, SelectedAnalysis analysis, SelectedAnalysis ofFirstEvent, Tables named) {
        Recording recording = analysis.recording();
        tables.nameProcesses(recording);
        SampleTable source = recording.samples();
        int[] contextIds = tables.contextIds(analysis.contexts());
        int[] stackIds = copyStacks(analysis, contextIds, named);
        long startNanos = recording.facts().startNanos();
        if (source.isTimeline()) {
            durationNanos = Math.max(durationNanos, recording.facts().endNanos() - startNanos);
        }
        int[] threadIds = unmapped(recording.threads().size());
        for (int row = 0; row < source.size(); row++) {
            int thread = recording.threadOf(row);
            if (threadIds[thread] == UNMAPPED) {
                threadIds[thread] = tables.threadId(recording.threads().get(thread));
            }
        }
        if (latestRows != null) {
            earlierRows = withLatestRows(earlierRows, List.of());
        }
        int[] workNodes = source.isTimeline() ? totals.add(name, analysis, true) : totals.addUntimed(analysis);
        latestRows = new CaptureRows(
                analysis,
                stackIds,
                threadIds,
                row -> work.contextOf(contextIds[analysis.contextOf(row)], workNodes[row]));
        isTimeline &= source.isTimeline();
        hasSamples |= source.size() > 0;
        for (int thread = 0; analysis.whole().hasSlicesAlone() && thread < threadIds.length; thread++) {
            if (analysis.selection().keepsThread(thread)
                    && (analysis.whole().threadKind(thread) == ThreadKind.RENDER
                            || !analysis.whole().activities().compilesOf(thread).isEmpty())) {
                threadIds[thread] = tables.threadId(recording.threads().get(thread));
            }
        }
        for (int thread = 0; thread < threadIds.length; thread++) {
            if (!analysis.selection().keepsThread(thread)) {
                leftOutThreads.add(recording.threads().get(thread));
            }
        }
        boolean isKept = captureCount == 0
                && source.isTimeline()
                && (analysis.selection().filter().looksAtTimes()
                        || !ofFirstEvent.whole().builds().isEmpty());
        lone = isKept ? new LoneCapture(name, ofFirstEvent) : null;
        states.clear();
        if (++captureCount == 1 && source.isTimeline()) {
            Timelines recorded = analysis.whole().timelines();
            for (int thread = 0; recorded.areMeasured() && thread < threadIds.length; thread++) {
                if (threadIds[thread] != UNMAPPED) {
                    states.add(new ThreadSpans(
                            threadIds[thread],
                            recorded.of(thread).spansOf(ThreadTimeline.State.BLOCKED),
                            recorded.of(thread).spansOf(ThreadTimeline.State.RUNNABLE)));
                }
            }
        }

        mergedFacts.addFacts(recording.facts());
    }

    Compiles compiles() {
        return totals.result();
    }

    /** @param reports the first is the one that the page opens on */
    void setFrames(List<FrameReport> reports) {
        framesByProcess = reports;
    }

    Optional<FrameReport> frames() {
        return framesByProcess.stream().findFirst();
    }

    List<FrameReport> framesByProcess() {
        return framesByProcess;
    }

    boolean hasSamples() {
        return hasSamples;
    }

    /** @param wanted the stretches whose samples should keep their times, the most wanted first; only a lone capture's can */
    HeldRows heldRows(List<Holdings.Stretch> wanted) {
        PageRows copy = new PageRows();
        earlierRows.rows.addTo(copy);
        HeldRows held = withLatestRows(
                new HeldRows(copy, earlierRows.stepNanos, Spans.NONE),
                captureCount == 1 && isTimeline ? wanted : List.of());
        work.resolve(held.rows.contexts, totals.workCut(), tables);
        return held;
    }

    /** May add to the given rows. */
    private HeldRows withLatestRows(HeldRows earlier, List<Holdings.Stretch> wanted) {
        CaptureRows latest = requireNonNull(latestRows);
        // Where the distinct stacks alone pass the limit, pooling again for each capture would gain nothing.
        if ((long) earlier.rows.samples.size() + latest.size()
                <= Math.max(limits.rows(), rowCountAfterPooling * 3L / 2)) {
            latest.addTo(earlier.rows);
            return earlier;
        }
        Spans exact = wanted.isEmpty() ? Spans.NONE : latest.thoseThatFit(wanted, limits.rows() / 2);
        SamplePools pools = new SamplePools(
                limits.rows() * 3 / 4,
                durationNanos,
                earlier.stepNanos,
                exact,
                captureCount == 1 ? ShadersDescription.programsOf(this) : SamplePools.Programs.NONE);
        earlier.rows.addTo(pools);
        latest.addTo(pools);
        PageRows pooled = pools.finish();
        rowCountAfterPooling = pooled.samples.size();
        return new HeldRows(pooled, isTimeline ? pools.stepNanos() : 0, exact);
    }

    Optional<LoneCapture> loneCapture() {
        return Optional.ofNullable(lone);
    }

    /** Whether a filter on threads keeps its samples off the page. */
    boolean leavesOut(SampledThread thread) {
        return leftOutThreads.contains(thread);
    }

    int threadId(SampledThread thread) {
        return tables.threadId(thread);
    }

    CaptureFacts facts() {
        return mergedFacts.build().facts();
    }

    /** From the start to the last sample, in the longest capture. */
    long durationNanos() {
        return durationNanos;
    }

    private int[] copyStacks(SelectedAnalysis analysis, int[] contextIds, Tables named) {
        Recording recording = analysis.recording();
        StackTable stacks = recording.stacks();
        Amounts use = Amounts.byStack(recording).summedUp(stacks);
        Layer[] layers = Layers.byFunction(
                recording,
                analysis.contexts(),
                analysis::contextOfStack,
                analysis.whole().rules());
        int[] functionsByFrame = recording.tables().functionsByFrame();
        int[] functionIds = unmapped(layers.length);
        int[] placeIds = unmapped(functionsByFrame.length);
        int[] stackIds = new int[stacks.size()];
        for (int stack = 1; stack < stacks.size(); stack++) {
            if (use.samples(stack) > 0) {
                int frame = stacks.frame(stack);
                int function = functionsByFrame[frame];
                if (functionIds[function] == UNMAPPED) {
                    functionIds[function] = tables.functionId(
                            recording.tables().functions().get(function),
                            recording.tables(),
                            () -> FunctionKey.of(named.functionOf(frame), named),
                            layers[function]);
                }
                int context = contextIds[analysis.contextOfStack(stack)];
                int pass = tables.contexts.get(context).pass();
                if (pass
                                != tables.contexts
                                        .get(tables.contextsByStack.getInt(stackIds[stacks.parent(stack)]))
                                        .pass()
                        && pass != Contexts.ABSENT
                        && recording.tables().functions().get(function).origin() == Function.Origin.RECOVERED) {
                    tables.recoveredPasses.set(pass);
                }
                if (placeIds[frame] == UNMAPPED) {
                    placeIds[frame] = tables.placeId(functionIds[function], recording.tables(), frame);
                }
                stackIds[stack] = tables.stackId(stackIds[stacks.parent(stack)], placeIds[frame], context);
            }
        }
        return stackIds;
    }

    private static int[] unmapped(int size) {
        int[] ids = new int[size];
        Arrays.fill(ids, UNMAPPED);
        return ids;
    }
}
