package dev.hotpass.analyzer.opening;

import dev.hotpass.analysis.frames.JudgedFrames;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.analyzer.report.FrameChange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The frames of one side of a comparison, run by run. */
public final class SideFrames {
    private final FrameOptions options;
    private final Notes notes;
    private final List<FrameChange.Run> runs = new ArrayList<>();

    private int runCount;

    /** The runs that have frames, of which the filters keep none. */
    private int emptiedCount;

    public SideFrames(FrameOptions options, Notes notes) {
        this.options = options;
        this.notes = notes;
    }

    /** Returns the run's frames, if it has any. */
    public Optional<FrameReport> see(OpenedCapture capture) {
        if (++runCount > 1 && options.log() != null) {
            throw FrameQuestion.secondCapture(capture);
        }
        OptionalFrames frames = new OptionalFrames(options, notes);
        frames.see(capture);
        frames.report().ifPresent(report -> {
            // A program that is built while loading is in no frame, which is just what a comparison should show.
            if (capture.filter().looksAtShaders()
                    && capture.filter().times().isEmpty()
                    && capture.filter().afters().isEmpty()) {
                runs.add(FrameChange.Run.of(report, JudgedFrames.countInSourceOf(report) - 1));
            } else if (report.frames().isEmpty()) {
                emptiedCount++;
            } else {
                List<JudgedFrame> kept = report.frames();
                runs.add(FrameChange.Run.of(report, kept.get(kept.size() - 1).index()));
            }
        });
        return frames.report();
    }

    /** A run without frames could hide any stall, so frames are compared only if all have them. */
    public Optional<FrameChange> changeTo(SideFrames after) {
        int lackingCount = runCount - runs.size() + after.runCount - after.runs.size();
        if (lackingCount > 0 && lackingCount < runCount + after.runCount) {
            notes.note("frames are not compared, since " + lackingCount + " of the " + (runCount + after.runCount)
                    + " runs " + (lackingCount == 1 ? "has" : "have")
                    + (lackingCount == emptiedCount + after.emptiedCount
                            ? " none that the filters keep."
                            : " none. Give both --frames and --base-frames, or recording folders."));
        }
        return lackingCount > 0 ? Optional.empty() : FrameChange.of(runs, after.runs);
    }
}
