package dev.hotpass.model.listing;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Tables;

/** Spells samples as simpleperf's {@code report_sample.py} does, which Linux perf's tools read too. */
public final class SampleText {
    /** How {@code perf script --header} lists an event. */
    public static final String EVENT_DECLARATION = "# event : name = ";

    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private SampleText() {}

    /** The line that goes above the samples if the first on the CPU is not of the event shown by default; else empty. */
    public static String preamble(Recording recording) {
        InternTable<Event> events = recording.tables().events();
        int shown = recording.sampledEvents().stream()
                .filter(id -> !events.get(id).offCpu())
                .findFirst()
                .orElse(-1);
        for (int row = 0; row < recording.samples().size(); row++) {
            int event = recording.samples().event(row);
            if (!events.get(event).offCpu()) {
                return event == shown
                        ? ""
                        : EVENT_DECLARATION + events.get(shown).name();
            }
        }
        return "";
    }

    // RenderThread	31850/31881 [001] 684943.449406: 250000 cpu-clock:
    public static String header(Recording recording, int row) {
        return header(recording, row, false);
    }

    /** @param hasNanos whether the time has nine decimals, as with {@code perf script --ns}, and not six */
    public static String header(Recording recording, int row, boolean hasNanos) {
        SampleTable samples = recording.samples();
        Event event = recording.tables().events().get(samples.event(row));
        StringBuilder line = headerStart(
                recording.tables().threads().get(samples.thread(row)),
                samples.cpu(row),
                samples.timeNanos(row),
                hasNanos);
        // A clock sample that came without its period must not read back as one nanosecond.
        if (!event.lacksPeriods()) {
            line.append(samples.weight(row)).append(' ');
        } else {
            line.setLength(line.toString().stripTrailing().length() + 1);
        }
        return line.append(event.name()).append(':').toString();
    }

    /** The fields that any record starts with. */
    public static StringBuilder headerStart(SampledThread thread, int cpu, long timeNanos, boolean hasNanos) {
        StringBuilder line = new StringBuilder(thread.name()).append('\t');
        if (thread.pid() != SampledThread.NO_ID) {
            line.append(thread.pid()).append('/');
        }
        line.append(Math.max(0, thread.tid())).append(' ');
        if (cpu != SampleTable.NO_CPU) {
            appendPadded(line.append('['), cpu, 3).append("] ");
        }
        if (timeNanos == SampleTable.NO_TIME) {
            // Without a timestamp, only perf's column width tells a period from a thread id.
            return line.append(" ".repeat(9));
        }
        line.append(timeNanos / NANOS_PER_SECOND).append('.');
        return appendPadded(line, timeNanos % NANOS_PER_SECOND / (hasNanos ? 1 : 1000), hasNanos ? 9 : 6)
                .append(": ");
    }

    // 7493d9dea4 llvm::TargetData::TargetData(llvm::Module const*) (/vendor/lib64/libllvm-glnext.so)
    public static String frame(Tables tables, int frameId) {
        Frame frame = tables.frames().get(frameId);
        Function function = tables.functionOf(frameId);
        String path = tables.libraryOf(function).path();
        StringBuilder line = new StringBuilder();
        if (frame.listedAddress() != Frame.NO_ADDRESS) {
            line.append(Long.toHexString(frame.listedAddress())).append(' ');
        }
        line.append(function.name());
        if (frame.symbolOffset() != Frame.NO_ADDRESS) {
            line.append("+0x").append(Long.toHexString(frame.symbolOffset()));
        }
        if (frame.inlined() || !path.isEmpty()) {
            line.append(" (").append(frame.inlined() ? "inlined" : path).append(')');
        }
        return line.toString();
    }

    // RenderThread;main;draw 250000
    public static String folded(Tables tables, int thread, int[] framesLeafFirst, long weight) {
        StringBuilder line =
                new StringBuilder(foldedName(tables.threads().get(thread).name()));
        for (int i = framesLeafFirst.length - 1; i >= 0; i--) {
            line.append(';').append(foldedName(nameOrFile(tables, tables.functionOf(framesLeafFirst[i]))));
        }
        return line.append(' ').append(weight).toString();
    }

    /** Folded stacks have no libraries, so {@code [unknown]} in a library is {@code [libfoo.so]}, as in the Perl scripts. */
    public static String nameOrFile(Tables tables, Function function) {
        String file = function.name().equals(Function.UNKNOWN_NAME)
                ? tables.libraryOf(function).fileName()
                : "";
        return file.indexOf('.') > 0 && file.indexOf(' ') < 0 ? "[" + file + "]" : function.name();
    }

    public static String foldedName(String name) {
        return name.replace(';', ':');
    }

    private static StringBuilder appendPadded(StringBuilder line, long value, int digits) {
        String text = Long.toString(value);
        return line.append("0".repeat(Math.max(0, digits - text.length()))).append(text);
    }
}
