package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.CompileAnalysis;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.activity.Activity;
import dev.hotpass.analysis.activity.Doing;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Spans;
import dev.hotpass.model.Threads;
import dev.hotpass.model.text.Numbers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The frames of one process in a system trace: those of Android's frame timeline, or else those that slices mark.
 *
 * @param origin what the intervals were read from, as a phrase
 * @param wantedPid the process to take, or {@link SampledThread#NO_ID}
 */
public record TraceFrames(String origin, int wantedPid) implements FrameSource {
    public TraceFrames(String origin) {
        this(origin, SampledThread.NO_ID);
    }

    /** A source for each selected process that has frames, but for the one that a report is about. */
    public List<TraceFrames> besides(FrameReport report, SelectedAnalysis selected) {
        return report.process().isEmpty()
                ? List.of()
                : byProcess(origin, selected, 1).keySet().stream()
                        .filter(selectedThreadsByPid(selected)::containsKey)
                        .filter(pid ->
                                !report.capture().facts().nameOfProcess(pid).equals(report.process()))
                        .map(pid -> new TraceFrames(origin, pid))
                        .toList();
    }

    /** Of the processes with a selected thread, it takes the one that compiled during most of its late frames, and then the one with most frames. */
    @Override
    public Frames find(String name, SelectedAnalysis selected, FrameOptions options) {
        CaptureFacts facts = selected.whole().recording().facts();
        Map<Integer, Frames> byPid =
                byProcess(origin, selected, options.orFrameRateOf(facts).frameNanos());
        if (byPid.isEmpty()) {
            throw new InputException(
                    InputException.Kind.NO_FRAMES,
                    origin + " does not say where frames begin and end."
                            + (selected.whole().hasSlicesAlone() ? " Record the atrace categories gfx and view." : ""),
                    null);
        }
        Map<Integer, Integer> selectedThreadsByPid = selectedThreadsByPid(selected);
        Map<Integer, Long> compilingCounts = lateWhileCompilingCounts(byPid, selected.whole(), options);
        Map.Entry<Integer, Frames> chosen = byPid.entrySet().stream()
                .filter(process -> selectedThreadsByPid.containsKey(process.getKey()))
                .max(Comparator.comparing((Map.Entry<Integer, Frames> process) -> process.getKey() == wantedPid)
                        .thenComparing(process -> compilingCounts.getOrDefault(process.getKey(), 0L))
                        .thenComparing(process -> process.getValue().list().size()))
                .orElseThrow(() -> new InputException(origin + " has no frames of a selected process. It has those of "
                        + countsOf(byPid) + "; check the filters, and that all is from one run."));
        int pid = chosen.getKey();
        Frames frames = chosen.getValue();
        byPid.keySet().removeIf(other -> other == pid || !selectedThreadsByPid.containsKey(other));
        return new Frames(
                frames.description()
                        + (byPid.isEmpty() ? "" : " (--pid picks another process: " + countsOf(byPid) + ")"),
                frames.list(),
                frames.thread() != Threads.NONE
                        ? frames.thread()
                        : selectedThreadsByPid.getOrDefault(pid, Threads.NONE),
                frames.author(),
                frames.areEndToEnd(),
                byPid.isEmpty() ? "" : facts.nameOfProcess(pid),
                byPid.keySet().stream()
                        .filter(other -> compilingCounts.getOrDefault(other, 0L) > 0)
                        .map(other -> Doubt.Kind.OTHER_PROCESS.about(facts.nameOfProcess(other)))
                        .toList());
    }

    /** Needs no analysis. */
    public static boolean mayBeIn(Recording recording) {
        return recording.intervals().hasDisplayFrames() || recording.intervals().has(IntervalTable.Kind.SLICE);
    }

    /** Whether {@link #find} would find any. */
    public static boolean areSelected(SelectedAnalysis selected) {
        return mayBeIn(selected.whole().recording())
                && !Collections.disjoint(
                        byProcess("", selected, 1).keySet(),
                        selectedThreadsByPid(selected).keySet());
    }

    /** A game draws a few frames through HWUI too, as for its splash screen, so the source with most frames is taken. */
    private static Map<Integer, Frames> byProcess(String origin, SelectedAnalysis selected, long frameNanos) {
        Recording recording = selected.whole().recording();
        Threads threads = recording.threads();
        HwuiFrames hwui = new HwuiFrames(selected.whole());
        Map<Integer, Frames> byPid = new TreeMap<>();
        timelineByPid(recording, frameNanos).forEach((pid, frames) -> {
            int main = threads.withTid(pid, frames.get(0).startNanos());
            byPid.put(
                    pid,
                    new Frames(
                            origin,
                            hwui.withHandOvers(main, frames),
                            main,
                            Frames.Author.SYSTEM,
                            false,
                            "",
                            List.of()));
        });
        Set<Integer> timelinePids = Set.copyOf(byPid.keySet());
        ThreadSlices presents = new ThreadSlices(recording, selected.whole().rules()::isPresentCall);
        for (int thread = 0; thread < threads.size(); thread++) {
            int pid = threads.get(thread).pidOrTid();
            // HWUI draws only when something changed, so the time between its presents is no frame.
            Frames marked = hwui.draws(thread)
                    ? new Frames(
                            "HWUI's slices in " + origin,
                            timelinePids.contains(pid) ? List.of() : hwui.framesOf(thread),
                            thread,
                            false)
                    : new Frames(
                            "the present calls in " + origin, Frames.between(presents.endsNanos(thread)), thread, true);
            if (!marked.list().isEmpty()) {
                byPid.merge(
                        pid,
                        marked,
                        (first, next) -> next.list().size() > first.list().size() ? next : first);
            }
        }
        return byPid;
    }

    private static Map<Integer, List<DisplayFrame>> timelineByPid(Recording recording, long frameNanos) {
        IntervalTable intervals = recording.intervals();
        // Android gives an app more than one refresh for a frame, so at the display's own rate its verdict stands
        // alone.
        boolean isAndroidsRate =
                recording.facts().refreshHertz().stream().anyMatch(hertz -> Math.round(1e9 / hertz) == frameNanos);
        Map<Integer, List<DisplayFrame>> byPid = new TreeMap<>();
        for (int row = 0; row < intervals.size(); row++) {
            if (intervals.isDisplayFrame(row)) {
                long startNanos = intervals.startNanos(row);
                long endNanos = intervals.endNanos(row);
                long deadlineNanos = DisplayFrame.NO_DEADLINE;
                if (intervals.kind(row) == IntervalTable.Kind.LATE_DISPLAY_FRAME) {
                    deadlineNanos = Math.min(startNanos + frameNanos, endNanos - 1);
                } else if (isAndroidsRate && !intervals.label(row).startsWith("unknown")) {
                    deadlineNanos = Math.max(startNanos + frameNanos, endNanos);
                }
                // Frames are put on an app's main thread, which may not have been sampled.
                int main = recording.threads().withTid(intervals.tid(row), startNanos);
                byPid.computeIfAbsent(
                                main == Threads.NONE
                                        ? intervals.tid(row)
                                        : recording.threads().get(main).pidOrTid(),
                                pid -> new ArrayList<>())
                        .add(new DisplayFrame(startNanos, endNanos, deadlineNanos, intervals.label(row)));
            }
        }
        byPid.values().forEach(frames -> frames.sort(Comparator.comparingLong(DisplayFrame::startNanos)));
        return byPid;
    }

    private static Map<Integer, Integer> selectedThreadsByPid(SelectedAnalysis selected) {
        Threads threads = selected.whole().recording().threads();
        Map<Integer, Integer> byPid = new TreeMap<>();
        IntStream.range(0, threads.size())
                .filter(selected.selection()::keepsThread)
                .forEach(thread -> byPid.putIfAbsent(threads.get(thread).pidOrTid(), thread));
        return byPid;
    }

    private static Map<Integer, Long> lateWhileCompilingCounts(
            Map<Integer, Frames> byPid, CompileAnalysis analysis, FrameOptions options) {
        Threads threads = analysis.recording().threads();
        Map<Integer, Spans.Builder> compilesByPid = new HashMap<>();
        for (int thread = 0; thread < threads.size(); thread++) {
            for (Activity activity : analysis.activities().possibleOf(thread)) {
                if (activity.doing() != Doing.NO_STACK) {
                    compilesByPid
                            .computeIfAbsent(threads.get(thread).pidOrTid(), pid -> new Spans.Builder())
                            .add(activity.fromNanos(), activity.toNanos());
                }
            }
        }
        Map<Integer, Long> counts = new TreeMap<>();
        byPid.forEach((pid, source) -> {
            Spans compiles =
                    compilesByPid.getOrDefault(pid, new Spans.Builder()).build();
            Deadlines deadlines = new Deadlines(
                    source,
                    options,
                    analysis.recording().facts(),
                    frame -> compiles.nanosWithin(frame.startNanos(), frame.endNanos()) == 0);
            counts.put(
                    pid,
                    IntStream.range(0, source.list().size())
                            .filter(index -> {
                                DisplayFrame frame = source.list().get(index);
                                return frame.lengthNanos() > deadlines.of(index).leastNanos()
                                        && compiles.nanosWithin(frame.startNanos(), frame.endNanos()) > 0;
                            })
                            .count());
        });
        return counts;
    }

    private static String countsOf(Map<Integer, Frames> byPid) {
        return byPid.entrySet().stream()
                .map(process -> "pid " + process.getKey() + " with "
                        + Numbers.counted(process.getValue().list().size(), "frame"))
                .collect(Collectors.joining(", "));
    }
}
