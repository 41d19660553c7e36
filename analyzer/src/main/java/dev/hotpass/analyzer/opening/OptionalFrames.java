package dev.hotpass.analyzer.opening;

import dev.hotpass.analysis.frames.TraceFrames;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.formats.framelog.FrameLog;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The frames for a page or a summary. Unlike {@code frames}, those do without them where no source was named. */
public final class OptionalFrames {
    private final Notes notes;
    private final FrameOptions options;
    private final @Nullable FrameLog log;
    private List<FrameReport> reports = List.of();
    private boolean wantsEveryProcess;
    private int captureCount;

    public OptionalFrames(FrameOptions options, Notes notes) {
        this.notes = notes;
        this.options = options;
        log = FrameQuestion.logOf(options, notes);
    }

    /** Lets {@link #reports} have one for each process with frames. */
    public OptionalFrames ofEveryProcess() {
        wantsEveryProcess = true;
        return this;
    }

    public void see(OpenedCapture capture) {
        if (++captureCount > 1 && options.namesSource()) {
            throw FrameQuestion.secondCapture(capture);
        } else if (options.namesSource()) {
            reports = FrameQuestion.answers(capture, log, options, notes, wantsEveryProcess);
        } else if (captureCount == 1 && (capture.whole().hasFrames() || TraceFrames.mayBeIn(capture.whole()))) {
            try {
                reports = FrameQuestion.answers(capture, null, options, notes, wantsEveryProcess);
            } catch (InputException e) {
                if (e.kind() != InputException.Kind.NO_FRAMES) {
                    notes.note("frames are left out: " + e.getMessage());
                }
            }
        }
    }

    public Optional<FrameReport> report() {
        return reports().stream().findFirst();
    }

    /** The first is the {@link #report}. */
    public List<FrameReport> reports() {
        return captureCount == 1 ? reports : List.of();
    }
}
