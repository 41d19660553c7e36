package dev.hotpass.analyzer.opening;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analysis.frames.EventFrames;
import dev.hotpass.analysis.frames.FrameAnalysis;
import dev.hotpass.analysis.frames.FrameSource;
import dev.hotpass.analysis.frames.LogFrames;
import dev.hotpass.analysis.frames.MarkerFrames;
import dev.hotpass.analysis.frames.ProbeFrames;
import dev.hotpass.analysis.frames.TraceFrames;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.Unit;
import dev.hotpass.formats.files.CaptureFiles;
import dev.hotpass.formats.framelog.FrameLog;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.text.ShellWords;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Finds one capture's frames, and the event to judge them by. */
public final class FrameQuestion {
    private FrameQuestion() {}

    /** Null unless the options name a frame log. */
    public static @Nullable FrameLog logOf(FrameOptions options, Notes listener) {
        if (options.log() == null || CaptureFiles.isSystemTrace(options.log())) {
            return null;
        }
        FrameLog log = FrameLog.read(options.log());
        log.warnings().forEach(listener::warn);
        return log;
    }

    /** @param log null unless the options name one that is no system trace */
    public static FrameReport answer(OpenedCapture opened, @Nullable FrameLog log, FrameOptions asked, Notes listener) {
        return answers(opened, log, asked, listener, false).get(0);
    }

    /** The {@link #answer}, which is about the process that lost most frames to compiles; and if wanted, one for each other process that has frames. */
    static List<FrameReport> answers(
            OpenedCapture opened,
            @Nullable FrameLog log,
            FrameOptions asked,
            Notes listener,
            boolean wantsEveryProcess) {
        Path trace = log == null ? asked.log() : null;
        OpenedCapture capture = trace == null
                ? opened
                : opened.withRecording(SystemTrace.join(opened.name(), opened.whole(), trace, listener));
        Recording whole = capture.whole();
        OptionalDouble recordedRate = whole.facts().run().framesPerSecond();
        FrameOptions options = recordedRate.isPresent()
                ? asked.orFrameRate(recordedRate.getAsDouble())
                : log != null && log.refreshHertz() > 0 ? asked.orFrameRate((double) log.refreshHertz()) : asked;
        if (!whole.samples().isTimeline()) {
            throw new InputException(
                    capture.name()
                            + ": has no timestamps, so frames cannot be placed in it. Give the recording itself, or perf script text with its time field.");
        }
        if (capture.filter().looksAtStacks()) {
            listener.note("--focus and --ignore do not apply to frames, whose parts always add up to the whole.");
        }
        SelectedAnalysis selected =
                whole.samples().size() == 0 && whole.intervals().size() > 0
                        ? capture.analysis()
                        : capture.analysisOf(sampledEventOf(capture, options));
        FrameSource source;
        if (log != null) {
            source = new LogFrames(log.name(), log.frames(), log.hasOwnClock(), log.refreshHertz() > 0, log.doubts());
        } else if (options.event() != null) {
            source = new EventFrames(whole, options.event());
        } else if (options.marker() != null) {
            source = new MarkerFrames(whole, options.marker());
        } else if (trace == null && whole.facts().probe().presents().size() > 1) {
            source = new ProbeFrames();
        } else {
            suggestFrameEvent(capture);
            source = new TraceFrames(trace == null ? "the capture" : trace.toString());
        }
        List<FrameReport> reports =
                new ArrayList<>(List.of(FrameAnalysis.of(capture.name(), selected, source, options)));
        boolean hasRival =
                reports.get(0).reasons().stream().anyMatch(doubt -> doubt.kind() == Doubt.Kind.OTHER_PROCESS);
        if ((wantsEveryProcess || hasRival) && source instanceof TraceFrames traced) {
            for (TraceFrames other : traced.besides(reports.get(0), selected)) {
                try {
                    reports.add(FrameAnalysis.of(capture.name(), selected, other, options));
                } catch (InputException e) {
                    listener.note("the frames of pid " + other.wantedPid() + " are left out: " + e.getMessage());
                }
            }
        }
        reports.sort(Comparator.comparingLong(FrameReport::lostToCompilesCount).reversed());
        return reports;
    }

    /** Throws if the capture has no frames, but an event whose name says that it would mark them. */
    private static void suggestFrameEvent(OpenedCapture capture) {
        InternTable<Event> events = capture.whole().tables().events();
        for (int id = 0; id < events.size() && !capture.whole().hasFrames(); id++) {
            String name = events.get(id).baseName();
            if (name.toLowerCase(Locale.ROOT).matches(".*(swap_?buffers|present|[:_]swap).*")) {
                throw new InputException(capture.name() + " does not say where frames begin and end, but its event "
                        + name + " may. Give --frame-event " + ShellWords.quoted(name) + ".");
            }
        }
    }

    public static InputException secondCapture(OpenedCapture capture) {
        return new InputException(
                capture.name() + ": frames belong to one capture, and this is a second. Give one at a time.");
    }

    /** The chosen event, else a clock, else the first; never the one that marks the frames. */
    private static int sampledEventOf(OpenedCapture capture, FrameOptions options) {
        InternTable<Event> events = capture.whole().tables().events();
        BitSet candidates = capture.filter().event() == null
                ? capture.whole().sampledEvents()
                : capture.events().kept();
        return candidates.stream()
                .boxed()
                .filter(id -> !events.get(id).offCpu()
                        && !events.get(id).name().equals(options.event())
                        && !events.get(id).baseName().equals(options.event()))
                .max(Comparator.comparing(id -> events.get(id).unit() == Unit.NANOSECONDS))
                .orElseThrow(() -> new InputException(capture.name() + ": has no samples "
                        + (capture.filter().event() == null
                                ? "on the CPU"
                                : "of event " + capture.filter().event() + " on the CPU")
                        + " to explain frames with. Record with -e cpu-clock -g too."));
    }
}
