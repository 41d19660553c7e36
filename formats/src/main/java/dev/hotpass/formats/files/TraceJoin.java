package dev.hotpass.formats.files;

import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.Clock;
import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.RecordingBuilder;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Gives a recording the frames, slices and threads of a Perfetto trace of the same run, and its switches and wake-ups
 * unless it has its own.
 */
public final class TraceJoin {
    private TraceJoin() {}

    /** With all of the trace. */
    public static Recording ofSystem(String name, Recording sampled, Path file, Consumer<String> warnings) {
        Recording trace = CaptureFiles.readSystemTrace(file, sampled.facts().clock());
        trace.facts().warnings().forEach(warnings);
        return join(name, sampled, trace, file, warnings);
    }

    /** With the part that concerns the sampled processes. The trace's warnings become the recording's own. */
    public static Recording ofApp(String name, Recording sampled, Path file) {
        if (sampled.samples().size() == 0 || !sampled.samples().isTimeline()) {
            return sampled;
        }
        Recording trace =
                AppTrace.of(CaptureFiles.readSystemTrace(file, sampled.facts().clock()), sampled);
        Recording joined = join(name, sampled, trace, file, warning -> {});
        return joined.withFacts(joined.facts()
                .withWarnings(Stream.concat(joined.facts().warnings().stream(), trace.facts().warnings().stream())
                        .toList()));
    }

    private static Recording join(
            String name, Recording sampled, Recording trace, Path file, Consumer<String> warnings) {
        Clock clock = sampled.facts().clock();
        Clock wanted = clock == Clock.UNKNOWN || clock == Clock.PERF ? Clock.MONOTONIC : clock;
        return RecordingBuilder.withOtherIntervals(name, sampled, joined -> {
            if (trace.facts().clock() != wanted) {
                String doubt = "no snapshot in " + file + " relates its clock to " + wanted.label()
                        + ", so its frames may not line up with the samples.";
                warnings.accept(doubt);
                joined.warnOfLoss(doubt);
            } else if (trace.facts().isCutShort()) {
                joined.warnOfLoss(file + " is not whole.");
            }
            copyIntervals(sampled, trace, joined);
        });
    }

    private static void copyIntervals(Recording sampled, Recording trace, RecordingBuilder joined) {
        IntervalTable own = sampled.intervals();
        boolean hasSwitches = own.hasSwitches();
        boolean hasSlices = own.has(IntervalTable.Kind.SLICE);
        Predicate<IntervalTable.Kind> keepsOwn = kind -> switch (kind) {
            case BLOCKED, PREEMPTED -> hasSwitches;
            case SLICE -> hasSlices;
            case DISPLAY_FRAME, LATE_DISPLAY_FRAME -> false;
        };
        joined.setProperty(
                CaptureFacts.REFRESH_RATE, trace.facts().properties().getOrDefault(CaptureFacts.REFRESH_RATE, ""));
        joined.addIntervals(sampled, keepsOwn);
        joined.addIntervals(trace, keepsOwn.negate());
        joined.addWakeUps(
                own.wakeUps().size() > 0 ? own.wakeUps() : trace.intervals().wakeUps());
    }
}
