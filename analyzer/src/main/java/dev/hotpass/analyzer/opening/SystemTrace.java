package dev.hotpass.analyzer.opening;

import dev.hotpass.analyzer.model.Clock;
import dev.hotpass.formats.files.TraceJoin;
import dev.hotpass.model.Recording;
import java.nio.file.Path;

/** Joins the Perfetto trace that a user gave for the frames to a recording of the same run by another tool. */
public final class SystemTrace {
    private SystemTrace() {}

    public static Recording join(String name, Recording sampled, Path file, Notes listener) {
        Recording joined = TraceJoin.ofSystem(name, sampled, file, listener::warn);
        if (sampled.facts().clock() == Clock.UNKNOWN) {
            listener.note(
                    name
                            + " does not name its clock. It is taken to be CLOCK_MONOTONIC, which simpleperf uses unless told otherwise.");
        }
        return joined;
    }
}
