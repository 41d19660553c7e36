package dev.hotpass.cli;

import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.analyzer.transform.CpuMode;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.analyzer.transform.TimeRange;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The flags that select samples and frames. */
final class FilterFlags {
    private final Flags.Flag<List<String>> thread;
    private final Flags.Flag<List<String>> process;
    private final Flags.Flag<List<Integer>> pids;
    private final Flags.Flag<List<Integer>> tids;
    private final Flags.Flag<String> event;
    private final Flags.Flag<CpuMode> cpuMode;
    private final Flags.Flag<String> time;
    private final Flags.Flag<List<String>> focus;
    private final Flags.Flag<List<String>> ignore;
    private final Flags.Flag<List<String>> hide;

    FilterFlags(Flags flags) {
        thread = flags.values("--thread", "RE", String.class, "Keep threads whose name matches.");
        process = flags.values("--process", "RE", String.class, "Keep processes whose name matches.");
        pids = flags.values("--pid", "PID", Integer.class, "Keep these processes.");
        tids = flags.values("--tid", "TID", Integer.class, "Keep these threads.");
        event = flags.value("--event", "NAME", String.class, "The event to count (default: the first).");
        cpuMode = flags.choice("--cpu-mode", "on|off|both", CpuMode.values(), "For off-CPU recordings (default: on).");
        time = flags.value(
                "--time", "FROM,TO", String.class, "Seconds on the capture's clock, or +1.5s,+2s from its start.");
        focus = flags.values("--focus", "RE", String.class, "Keep samples with a matching function or library.");
        ignore = flags.values("--ignore", "RE", String.class, "Drop samples with a matching function or library.");
        hide = flags.values("--hide", "RE", String.class, "Remove matching frames, and keep their samples.");
    }

    Filter filter() {
        return new Filter(
                anyOf(thread),
                anyOf(process),
                Set.copyOf(pids.or(List.of())),
                Set.copyOf(tids.or(List.of())),
                event.orNull(),
                cpuMode.orNull(),
                time.isGiven() ? TimeRange.parse(time.get()) : null,
                anyOf(focus),
                anyOf(ignore),
                anyOf(hide));
    }

    private static @Nullable TextPattern anyOf(Flags.Flag<List<String>> patterns) {
        return patterns.isGiven() ? TextPattern.anyOf(patterns.get()) : null;
    }
}
