package dev.hotpass.analyzer.opening;

import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.Clock;
import dev.hotpass.formats.files.CaptureFiles;
import dev.hotpass.formats.folder.RecordingFolder;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.RecordingBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Joins a Perfetto trace to a recording of the same run by another tool. */
public final class SystemTrace {
    private SystemTrace() {}

    /** The recording with the trace's frames and slices, its threads, and its switches and wake-ups unless it has its own. */
    public static Recording join(String name, Recording sampled, Path file, Notes listener) {
        Clock clock = sampled.facts().clock();
        Recording trace = CaptureFiles.readSystemTrace(file, clock);
        trace.facts().warnings().forEach(listener::warn);
        if (clock == Clock.UNKNOWN) {
            listener.note(
                    name
                            + " does not name its clock. It is taken to be CLOCK_MONOTONIC, which simpleperf uses unless told otherwise.");
        }
        return RecordingBuilder.withOtherIntervals(name, sampled, joined -> {
            checkTrace(trace, file, clock, joined, listener);
            copyIntervals(sampled, trace, joined);
        });
    }

    /** As {@link #join}, with the trace that its recording folder keeps, if any. That trace's warnings become its own. */
    public static Recording joinOwn(Path capture, Recording sampled) {
        Path file = RecordingFolder.around(capture)
                .map(RecordingFolder::trace)
                .filter(Files::isRegularFile)
                .orElse(null);
        if (file == null || sampled.samples().size() == 0 || !sampled.samples().isTimeline()) {
            return sampled;
        }
        Clock clock = sampled.facts().clock();
        Recording trace = AppTrace.of(CaptureFiles.readSystemTrace(file, clock), sampled);
        Recording joined = RecordingBuilder.withOtherIntervals(CaptureInput.nameOf(capture), sampled, both -> {
            checkTrace(trace, file, clock, both, new Notes() {});
            copyIntervals(sampled, trace, both);
        });
        return joined.withFacts(joined.facts()
                .withWarnings(Stream.concat(joined.facts().warnings().stream(), trace.facts().warnings().stream())
                        .toList()));
    }

    private static void checkTrace(Recording trace, Path file, Clock clock, RecordingBuilder joined, Notes listener) {
        Clock wanted = clock == Clock.UNKNOWN || clock == Clock.PERF ? Clock.MONOTONIC : clock;
        if (trace.facts().clock() != wanted) {
            String doubt = "no snapshot in " + file + " relates its clock to " + wanted.label()
                    + ", so its frames may not line up with the samples.";
            listener.warn(doubt);
            joined.warnOfLoss(doubt);
        } else if (trace.facts().isCutShort()) {
            joined.warnOfLoss(file + " is not whole.");
        }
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
