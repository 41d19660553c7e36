package dev.hotpass.analyzer.model;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What triggered a sample. An off-CPU sample weighs the time until its thread ran again. */
public record Event(String name, Unit unit, boolean offCpu) {
    /** For captures that do not say what was sampled. */
    public static final Event SAMPLES = new Event("samples", Unit.COUNT, false);

    public static final Event OFF_CPU = new Event("sched:sched_switch", Unit.NANOSECONDS, true);

    /** What perf's {@code --off-cpu} measures. It adds up most waits by stack, so their times say nothing. */
    public static final Event SUMMED_OFF_CPU = new Event("offcpu-time", Unit.NANOSECONDS, true);

    /** For weights that add up an unknown number of samples. No error or test can be worked out from them. */
    public static final Event PERIODS = new Event("periods", Unit.COUNT, false);

    /** The counters of a CPU with several kinds of core, which perf lists once for each kind. */
    private static final List<String> CORE_PMU_PREFIXES =
            List.of("cpu_core/", "cpu_atom/", "cpu_lowpower/", "armv8_", "armv9_", "apple_");

    private static final Set<String> TERMS_WITHOUT_VALUE =
            Set.of("", "inherit", "no-inherit", "overwrite", "no-overwrite", "percore", "aux-output");

    /**
     * An event whose samples weigh their periods: nanoseconds for the two clocks, and else a count. One event on several
     * kinds of core has one name: {@code cycles:P} for {@code cpu_atom/cycles/P}.
     */
    public static Event named(String spelt) {
        if (withoutModifiers(spelt).equals(SUMMED_OFF_CPU.name)) {
            return SUMMED_OFF_CPU;
        }
        String name = withoutKindOfCore(spelt);
        String base = withoutModifiers(name);
        boolean isClock = base.equals("cpu-clock") || base.equals("task-clock");
        return new Event(name, isClock ? Unit.NANOSECONDS : Unit.COUNT, false);
    }

    /** The name less perf's modifiers and terms: {@code cycles} for {@code cycles:u}. */
    public String baseName() {
        return withoutModifiers(name);
    }

    /** Whether it fires at a place in the code, such as {@code sched:sched_switch}, and not as time or work goes by. */
    public boolean isTracepoint() {
        return baseName().indexOf(':') > 0;
    }

    /** Whether this is a clock whose samples came without their periods, and so weigh one each. */
    public boolean lacksPeriods() {
        return unit == Unit.COUNT && named(name).unit == Unit.NANOSECONDS;
    }

    /** Whether the number of samples behind its weights is known. */
    public boolean countsSamples() {
        return !equals(PERIODS);
    }

    /** Whether the two measure the same thing, so that samples from different captures may be added or compared. */
    public boolean measuresSameAs(Event other) {
        return unit == other.unit
                && offCpu == other.offCpu
                && (unit == Unit.NANOSECONDS || baseName().equals(other.baseName()));
    }

    private static String withoutKindOfCore(String name) {
        for (String prefix : CORE_PMU_PREFIXES) {
            if (name.startsWith(prefix) && name.indexOf('/') < name.lastIndexOf('/')) {
                String base = withoutModifiers(name);
                String term = name.substring(name.indexOf('/') + 1, name.lastIndexOf('/'))
                        .split(",", -1)[0];
                String modifiers = (term.startsWith(base + ":") ? term.substring(base.length() + 1) : "")
                        + name.substring(name.lastIndexOf('/') + 1).replace(":", "");
                return !term.startsWith(base) ? name : modifiers.isEmpty() ? base : base + ":" + modifiers;
            }
        }
        return name;
    }

    private static String withoutModifiers(String name) {
        int open = name.indexOf('/');
        int close = name.lastIndexOf('/');
        if (open > 0 && close > open) {
            // software/cpu-clock,period=9/u names its PMU, cpu-clock/period=9/u does not, and cpu/event=0x3c/u has no
            // name.
            String term = name.substring(open + 1, close).split(",", -1)[0];
            if (term.startsWith("event=") || term.startsWith("config=")) {
                return name.substring(0, close + 1);
            }
            return withoutModifiers(
                    term.contains("=") || term.contains("/") || TERMS_WITHOUT_VALUE.contains(term)
                            ? name.substring(0, open)
                            : term);
        }
        int colon = name.lastIndexOf(':');
        for (int i = colon + 1; colon >= 0 && i < name.length(); i++) {
            if ("ukhpPGHISDWebRX".indexOf(name.charAt(i)) < 0) {
                return name;
            }
        }
        return colon < 0 ? name : name.substring(0, colon);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Event that && name.equals(that.name) && unit == that.unit && offCpu == that.offCpu;
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
