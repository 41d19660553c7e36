package dev.hotpass.formats.framelog;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.model.DisplayFrame;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * The frames of one file, in the file's order.
 *
 * @param hasOwnClock whether its format is known to count from a zero of its own
 * @param warnings whole sentences, each starting with the file's name
 * @param doubts those of the warnings which say that frames may be missing or wrong; a gate cannot pass with any
 * @param refreshHertz the display's rate, in a log of when frames were shown; else zero
 */
public record FrameLog(
        String name,
        List<DisplayFrame> frames,
        List<String> warnings,
        List<String> doubts,
        boolean hasOwnClock,
        long refreshHertz) {
    FrameLog(String name, List<DisplayFrame> frames, List<String> warnings, List<String> doubts, boolean hasOwnClock) {
        this(name, frames, warnings, doubts, hasOwnClock, 0);
    }

    /** Tells a table of starts and ends from the output of {@code dumpsys gfxinfo PACKAGE framestats} by its header. */
    public static FrameLog read(Path file) {
        try (CaptureInput input = CaptureInput.open(file, ReadOptions.defaults().progress())) {
            return LatencyDumps.recognizes(input) ? new LatencyDumps(input).parse() : new LogParser(input).parse();
        } catch (IOException e) {
            throw InputException.of(CaptureInput.nameOf(file), e);
        }
    }
}
