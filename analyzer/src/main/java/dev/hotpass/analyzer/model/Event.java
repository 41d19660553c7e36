package dev.hotpass.analyzer.model;

import org.jspecify.annotations.Nullable;

/** What triggered a sample. An off-CPU sample weighs the time until its thread ran again. */
public record Event(String name, Unit unit, boolean offCpu) {
    /** For captures that do not say what was sampled. */
    public static final Event SAMPLES = new Event("samples", Unit.COUNT, false);

    public static final Event OFF_CPU = new Event("sched:sched_switch", Unit.NANOSECONDS, true);

    /** An event whose samples weigh their periods: nanoseconds for the two clocks, and else a count. */
    public static Event named(String name) {
        String base = withoutModifiers(name);
        boolean isClock = base.equals("cpu-clock") || base.equals("task-clock");
        return new Event(name, isClock ? Unit.NANOSECONDS : Unit.COUNT, false);
    }

    /** The name less perf's modifiers and terms: {@code cycles} for {@code cycles:u}. */
    public String baseName() {
        return withoutModifiers(name);
    }

    /** Whether this is a clock whose samples came without their periods, and so weigh one each. */
    public boolean lacksPeriods() {
        return unit == Unit.COUNT && named(name).unit == Unit.NANOSECONDS;
    }

    /** Whether the two measure the same thing, so that samples from different captures may be added or compared. */
    public boolean measuresSameAs(Event other) {
        return unit == other.unit
                && offCpu == other.offCpu
                && (unit == Unit.NANOSECONDS || baseName().equals(other.baseName()));
    }

    private static String withoutModifiers(String name) {
        if (name.startsWith("cpu-clock/") || name.startsWith("task-clock/")) {
            return name.substring(0, name.indexOf('/'));
        }
        int colon = name.lastIndexOf(':');
        for (int i = colon + 1; colon >= 0 && i < name.length(); i++) {
            if ("ukhpPGHISDWebR".indexOf(name.charAt(i)) < 0) {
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
