package dev.hotpass.analyzer.page;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.shaders.Build;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.report.FrameChange;
import dev.hotpass.model.Tables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The runs of one side of a comparison that its rows lead to: for each stall the run where it cost the longest frame,
 * and for each program one that built it. A sum of runs has neither frames nor programs.
 */
final class SideRuns {
    /** Each is held whole, in memory and on the page. */
    private static final int MAX_RUNS = 6;

    /**
     * @param number from one, within its side
     * @param named as {@link Series#add} takes them
     */
    record Run(
            int number,
            String name,
            SelectedAnalysis analysis,
            Tables named,
            Optional<FrameReport> frames,
            Map<String, FrameChange.Frames> stalls,
            Set<String> programs) {

        long longestNanosOf(String stall) {
            FrameChange.Frames held = stalls.get(stall);
            return held == null ? 0 : held.longestNanos();
        }

        private long longestStallNanos() {
            return stalls.keySet().stream()
                    .mapToLong(this::longestNanosOf)
                    .max()
                    .orElse(0);
        }
    }

    /** The one with the longest stall first. */
    private final List<Run> kept = new ArrayList<>();

    private int count;

    void add(String name, SelectedAnalysis analysis, Tables named, Optional<FrameReport> frames) {
        boolean isTimed = analysis.recording().samples().isTimeline();
        kept.add(new Run(
                ++count,
                name,
                analysis,
                named,
                frames,
                frames.map(report -> FrameChange.Run.of(report, 0).stalls()).orElse(Map.of()),
                (isTimed ? analysis.builds() : List.<Build>of())
                        .stream().map(build -> build.program().name()).collect(Collectors.toSet())));
        kept.sort(Comparator.comparingLong(Run::longestStallNanos).reversed());
        List<Run> needed = kept.stream().filter(this::isNeeded).limit(MAX_RUNS).toList();
        // One run stays in any case, so that a side's frames can be seen though none stalled.
        kept.removeIf(run ->
                needed.isEmpty() ? run.number > 1 : needed.stream().noneMatch(other -> other.number == run.number));
    }

    int count() {
        return count;
    }

    /** Those with frames or programs, in their order. */
    List<Run> kept() {
        return kept.stream()
                .filter(run -> run.frames.isPresent() || !run.programs.isEmpty())
                .sorted(Comparator.comparingInt(Run::number))
                .toList();
    }

    Optional<Run> withStall(String stall) {
        return kept.stream()
                .filter(run -> run.stalls.containsKey(stall))
                .max(Comparator.comparingLong((Run run) -> run.longestNanosOf(stall))
                        .thenComparingInt(run -> -run.number));
    }

    Optional<Run> withProgram(String program) {
        return kept.stream().filter(run -> run.programs.contains(program)).findFirst();
    }

    private boolean isNeeded(Run run) {
        return Stream.concat(
                        run.stalls.keySet().stream().map(this::withStall),
                        run.programs.stream().map(this::withProgram))
                .anyMatch(chosen -> chosen.orElseThrow().number == run.number);
    }
}
