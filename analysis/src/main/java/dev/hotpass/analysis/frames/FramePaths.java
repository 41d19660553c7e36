package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.path.CriticalPath;
import dev.hotpass.analysis.path.Piece;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A frame's critical path. That of a frame which was handed over is first its UI thread's, unless a filter leaves that out. */
record FramePaths(SelectedAnalysis selected, int thread) {
    List<Piece> of(DisplayFrame frame) {
        int ui = uiThreadOf(frame);
        CriticalPath path = selected.whole().path();
        if (ui == Threads.NONE) {
            return path.of(thread, frame.startNanos(), frame.endNanos());
        }
        List<Piece> pieces = new ArrayList<>(path.of(ui, frame.startNanos(), frame.handOverNanos()));
        pieces.addAll(path.of(thread, frame.handOverNanos(), frame.endNanos()));
        return pieces;
    }

    /** {@link Threads#NONE} if the whole frame is the one thread's. */
    int uiThreadOf(DisplayFrame frame) {
        int ui = frame.handOverNanos() > frame.startNanos()
                ? HwuiFrames.uiThreadOf(thread, selected.whole().recording().threads(), frame.startNanos())
                : Threads.NONE;
        return ui != Threads.NONE && selected.selection().keepsThread(ui) ? ui : Threads.NONE;
    }

    /** Says so where two threads have a part in the frames. */
    Optional<String> noteOn(List<DisplayFrame> frames) {
        return frames.stream()
                .map(this::uiThreadOf)
                .filter(ui -> ui != Threads.NONE)
                .findFirst()
                .map(ui -> selected.whole().recording().threads().get(ui))
                .map(ui -> "Until a frame is handed to RenderThread, its time is that of the UI thread, " + ui.name()
                        + " (" + ui.ids() + ").");
    }
}
