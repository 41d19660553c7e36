package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.activity.Activity;
import dev.hotpass.analysis.select.Selection;
import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.analyzer.frames.LoadingFrames;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.Span;
import dev.hotpass.model.run.RunFacts;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Tells whether the lost frames may all be those of a loading screen. It is a hint, and no gate rests on it. */
final class LoadingScreen {
    private LoadingScreen() {}

    /** @param late the selected ones, in order */
    static Optional<LoadingFrames> of(
            List<JudgedFrame> late, List<DisplayFrame> all, SelectedAnalysis selected, int thread) {
        List<JudgedFrame> lost =
                late.stream().filter(JudgedFrame::isLostToCompiles).toList();
        if (lost.isEmpty()) {
            return Optional.empty();
        }
        JudgedFrame last = lost.get(lost.size() - 1);
        long lastStartNanos = all.get(all.size() - 1).startNanos();
        if (last.index() == all.size() - 1 || compilesInChosenTime(lost, selected.selection())) {
            return Optional.empty();
        }
        return selected.whole().recording().facts().run().marks().stream()
                .findFirst()
                .filter(mark -> mark.timeNanos() >= last.endNanos() && mark.timeNanos() <= lastStartNanos)
                .map(RunFacts.RunMark::name)
                .or(() -> Optional.of("")
                        .filter(unused -> mostlyStalled(
                                all.subList(0, last.index() + 1),
                                late,
                                selected.whole().activities().compilesOf(thread))))
                .map(mark -> new LoadingFrames(last.index(), mark));
    }

    /** Whoever chose a start has said what play is. But a mark in the midst of a frame takes in all of that frame. */
    private static boolean compilesInChosenTime(List<JudgedFrame> lost, Selection selection) {
        return selection.filter().looksAtTimes()
                && lost.stream()
                        .flatMap(frame -> frame.path().stream())
                        .anyMatch(step -> step.cause() == Cause.COMPILE
                                && selection.keepsInterval(step.startNanos(), step.endNanos()));
    }

    /** Whether at least half of the frames were late or compiled. */
    private static boolean mostlyStalled(List<DisplayFrame> first, List<JudgedFrame> late, List<Activity> compiles) {
        BitSet stalled = new BitSet();
        late.forEach(frame -> stalled.set(frame.index()));
        for (int index = 0; index < first.size(); index++) {
            if (!Span.overlapping(
                            compiles,
                            first.get(index).startNanos(),
                            first.get(index).endNanos())
                    .isEmpty()) {
                stalled.set(index);
            }
        }
        return stalled.get(0, first.size()).cardinality() * 2 >= first.size();
    }
}
