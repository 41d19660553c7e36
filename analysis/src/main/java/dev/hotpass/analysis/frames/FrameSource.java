package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.model.InputException;

/** Where frames come from. A source says when each began and ended; {@link Deadlines} says when it had to. */
public interface FrameSource {
    /**
     * Frames are never guessed, so this throws {@link InputException} if there are none.
     *
     * @param name the capture's, for messages
     */
    Frames find(String name, SelectedAnalysis selected, FrameOptions options);
}
