package dev.hotpass.analyzer;

import com.google.common.base.Suppliers;
import dev.hotpass.analysis.Analyses;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.diff.CommonGround;
import dev.hotpass.analysis.diff.RowJudge;
import dev.hotpass.analysis.diff.RunSummary;
import dev.hotpass.analysis.diff.Runs;
import dev.hotpass.analysis.select.EventChoice;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.Source;
import dev.hotpass.analyzer.opening.Need;
import dev.hotpass.analyzer.opening.OpenedCapture;
import dev.hotpass.analyzer.opening.SideFrames;
import dev.hotpass.analyzer.page.PageLimits;
import dev.hotpass.analyzer.page.ReportPage;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.analyzer.report.PageOptions;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.analyzer.write.flame.DiffFlame;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SideTask;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Two sets of runs, before and after a change. They may differ in format. */
public final class Comparison {
    /** What changed, and a flame graph of the difference. */
    public record DiffWithFlame(Diff diff, Drawing flameGraph) {}

    /** Takes the runs before, and then the runs after. */
    private interface Visitor {
        /**
         * @param shown in the unit of the comparison
         * @param compared the same, less what another run's format lacks
         */
        void visit(
                OpenedCapture capture,
                Supplier<SelectedAnalysis> shown,
                SelectedAnalysis compared,
                Optional<FrameReport> frames,
                boolean isBefore);
    }

    private record Run(OpenedCapture capture, Recording samples, boolean isBefore) {}

    private record Summarized(Supplier<SelectedAnalysis> shown, SelectedAnalysis compared, RunSummary summary) {}

    /** Runs wait for the other side's first, which may be a pipe of any format. A larger folder goes ahead, to bound memory. */
    private static final int MAX_WAITING_RUNS = 32;

    private final Questions before;
    private final Questions after;

    private Comparison(Questions before, Questions after) {
        this.before = before;
        this.after = after;
    }

    /** Each capture of a side is one run. */
    public static Comparison of(Questions before, Questions after) {
        return new Comparison(before, after);
    }

    /** With the frames that the runs themselves hold. */
    public Diff diff() {
        return diff(FrameOptions.DEFAULT, FrameOptions.DEFAULT);
    }

    public Diff diff(FrameOptions beforeOptions, FrameOptions afterOptions) {
        return new Reading(beforeOptions, afterOptions, (capture, shown, compared, frames, isBefore) -> {}).diff();
    }

    public DiffWithFlame diffWithFlame() {
        return diffWithFlame(FrameOptions.DEFAULT, FrameOptions.DEFAULT);
    }

    public DiffWithFlame diffWithFlame(FrameOptions beforeOptions, FrameOptions afterOptions) {
        DiffFlame stacks = new DiffFlame();
        Diff diff = new Reading(
                        beforeOptions,
                        afterOptions,
                        (capture, shown, compared, frames, isBefore) -> stacks.add(compared.recording(), isBefore))
                .diff();
        return new DiffWithFlame(diff, out -> stacks.write(diff, after.privacy(), out));
    }

    /** One offline HTML page with both sides. Of a side with several runs, it also shows alone those that its rows lead to. */
    public Drawing page(String title, FrameOptions beforeOptions, FrameOptions afterOptions) {
        return page(title, beforeOptions, afterOptions, PageOptions.DEFAULT);
    }

    public Drawing page(String title, FrameOptions beforeOptions, FrameOptions afterOptions, PageOptions extras) {
        ReportPage page = new ReportPage(true, after.filter(), afterOptions, extras, PageLimits.DEFAULT);
        Reading reading = new Reading(
                beforeOptions,
                afterOptions,
                (capture, shown, compared, frames, isBefore) ->
                        page.addRun(capture.name(), shown.get(), compared, frames, isBefore));
        page.finishComparison(reading.diff());
        if (extras.holdsSources()) {
            page.addSources(before.folderOfSources(), after.folderOfSources());
        }
        return out -> page.write(title, after.privacy(), out);
    }

    private final class Reading {
        private final Visitor visitor;
        private final List<Source> declared = new ArrayList<>();
        private final List<Run> waiting = new ArrayList<>();
        private @Nullable CommonGround ground;

        private final Runs runs = new Runs();
        private final SideFrames beforeFrames;
        private final SideFrames afterFrames;

        Reading(FrameOptions beforeOptions, FrameOptions afterOptions, Visitor visitor) {
            this.visitor = visitor;
            beforeFrames = new SideFrames(before.withOwnFrames(beforeOptions), before.listener());
            afterFrames = new SideFrames(after.withOwnFrames(afterOptions), after.listener());
        }

        Diff diff() {
            declared.addAll(before.declaredSources());
            declared.addAll(after.declaredSources());
            Set<Need> needs = Set.of(Need.TIMELINE, Need.RULES);
            int unreadableCount = before.each(needs, capture -> add(capture, true))
                    + after.each(needs, capture -> add(capture, false));
            passOnWaiting();
            return RowJudge.of(runs, unreadableCount, beforeFrames.changeTo(afterFrames));
        }

        private void add(OpenedCapture capture, boolean isBefore) {
            Recording samples = capture.samples();
            if (samples.samples().size() == 0) {
                throw new InputException(capture.name()
                        + ": has no samples to compare. Check the filters, and that every capture has the same event.");
            }
            waiting.add(new Run(capture, samples, isBefore));
            // Weights without a unit take that of the first run that has one.
            boolean awaitsUnit = declared.stream().anyMatch(source -> source.has(Source.Trait.UNITS))
                    && waiting.stream()
                            .noneMatch(run -> run.samples.facts().source().has(Source.Trait.UNITS));
            if (ground != null || (!awaitsUnit && (!isBefore || waiting.size() >= MAX_WAITING_RUNS))) {
                passOnWaiting();
            }
        }

        private void passOnWaiting() {
            CommonGround common = ground != null
                    ? ground
                    : new CommonGround(waiting.stream().map(Run::samples).toList(), declared);
            ground = common;
            // With one run a side both are in memory by now, and each can have a core.
            Supplier<Summarized> second = waiting.size() == 2 && after.jobs() > 1
                    ? new SideTask<>(() -> summarize(waiting.get(1), common))
                    : null;
            for (int i = 0; i < waiting.size(); i++) {
                Run run = waiting.get(i);
                Summarized done = i == 1 && second != null ? second.get() : summarize(run, common);
                runs.add(done.summary, run.isBefore);
                Optional<FrameReport> frames = (run.isBefore ? beforeFrames : afterFrames).see(run.capture);
                visitor.visit(run.capture, done.shown, done.compared, frames, run.isBefore);
            }
            waiting.clear();
        }

        @SuppressWarnings("ReferenceEquality") // A recording that needs no change comes back as it is.
        private Summarized summarize(Run run, CommonGround common) {
            Recording shown = common.inCommonUnit(run.capture.name(), run.samples);
            Recording levelled = common.levelled(shown);
            Supplier<SelectedAnalysis> ofShown = Suppliers.memoize(
                    () -> shown == run.samples ? run.capture.analysis() : analyse(shown, run.isBefore));
            SelectedAnalysis compared = levelled == shown ? ofShown.get() : analyse(levelled, run.isBefore);
            return new Summarized(ofShown, compared, RunSummary.of(compared));
        }

        /** For samples that were selected and then stripped of their times, which leaves no compile to split or join. */
        private SelectedAnalysis analyse(Recording samples, boolean isBefore) {
            BitSet events = samples.sampledEvents();
            return new Analyses("", samples, (isBefore ? before : after).rules())
                    .select(Filter.NONE, new EventChoice(events, events, samples.event()));
        }
    }
}
