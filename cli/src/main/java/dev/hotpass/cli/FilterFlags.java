package dev.hotpass.cli;

import dev.hotpass.analyzer.transform.CpuMode;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.analyzer.transform.TimeRange;
import java.util.List;

/** The flags that select samples and frames. */
final class FilterFlags {
    private final Flags.Flag<List<String>> thread;
    private final Flags.Flag<List<String>> process;
    private final Flags.Flag<List<Integer>> pids;
    private final Flags.Flag<List<Integer>> tids;
    private final Flags.Flag<String> event;
    private final Flags.Flag<CpuMode> cpuMode;
    private final Flags.Flag<List<String>> time;
    private final Flags.Flag<List<String>> after;
    private final Flags.Flag<List<String>> shaders;
    private final Flags.Flag<List<String>> focus;
    private final Flags.Flag<List<String>> ignore;
    private final Flags.Flag<List<String>> hide;
    private final Flags.Flag<List<String>> showFrom;

    FilterFlags(Flags flags) {
        thread = flags.values("--thread", "RE", String.class, "Keep threads whose name matches.");
        process = flags.values("--process", "RE", String.class, "Keep processes whose name or role matches.");
        pids = flags.values("--pid", "PID", Integer.class, "Keep these processes.");
        tids = flags.values("--tid", "TID", Integer.class, "Keep these threads.");
        event = flags.value("--event", "NAME", String.class, "The event to count (default: the first).");
        cpuMode = flags.choice("--cpu-mode", "on|off|both", CpuMode.values(), "For off-CPU recordings (default: on).");
        time = flags.values(
                "--time", "FROM,TO", String.class, "Seconds on the capture's clock, or +1.5s,+2s from its start.");
        after = flags.values(
                "--after",
                "NAME",
                String.class,
                "Start at this mark, or at a matching function's first sample, to skip a loading screen.");
        shaders = flags.values(
                "--shader", "NAME", String.class, "Keep the time that went into this program of hotpass shaders.");
        focus = flags.values("--focus", "RE", String.class, "Keep samples with a matching function or library.");
        ignore = flags.values("--ignore", "RE", String.class, "Drop samples with a matching function or library.");
        hide = flags.values("--hide", "RE", String.class, "Remove matching frames, and keep their samples.");
        showFrom = flags.values(
                "--show-from",
                "RE",
                String.class,
                "Keep samples with a matching frame, and remove the callers above it.");
    }

    Filter filter() {
        Filter.Builder filter = Filter.builder()
                .threads(thread.or(List.of()))
                .processes(process.or(List.of()))
                .pids(pids.or(List.of()))
                .tids(tids.or(List.of()))
                .after(after.or(List.of()))
                .shaders(shaders.or(List.of()))
                .focus(focus.or(List.of()))
                .ignore(ignore.or(List.of()))
                .hide(hide.or(List.of()))
                .showFrom(showFrom.or(List.of()));
        if (event.isGiven()) {
            filter.event(event.get());
        }
        if (cpuMode.isGiven()) {
            filter.cpuMode(cpuMode.get());
        }
        for (String range : time.or(List.of())) {
            filter.time(TimeRange.parse(range));
        }
        return filter.build();
    }
}
