package dev.hotpass.analyzer.transform;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.model.Spans;
import dev.hotpass.model.run.ShaderProgram;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which samples count: a set of conditions that must all hold, so their order never matters. Without an event, only a
 * capture's first counts. Patterns are RE2, and a list of them matches what any does. Immutable.
 */
public final class Filter {
    public static final Filter NONE = builder().build();

    private final List<TextPattern> threads;
    private final List<TextPattern> processes;
    private final List<Set<Integer>> pids;
    private final List<Set<Integer>> tids;
    private final List<TimeRange> times;
    private final List<TextPattern> afters;
    private final List<TextPattern> focuses;
    private final List<TextPattern> ignores;
    private final List<TextPattern> hides;
    private final List<TextPattern> showFroms;
    private final List<Set<String>> shaders;
    private final Map<Integer, Spans> shaderSpansByTid;
    private final @Nullable String event;
    private final @Nullable CpuMode cpuMode;
    private final List<Flag> flags;

    /** A condition as the command line spells it. */
    public record Flag(String name, String value) {}

    private Filter(Builder builder) {
        flags = List.copyOf(builder.flags);
        threads = List.copyOf(builder.threads);
        processes = List.copyOf(builder.processes);
        pids = List.copyOf(builder.pids);
        tids = List.copyOf(builder.tids);
        times = List.copyOf(builder.times);
        afters = List.copyOf(builder.afters);
        focuses = List.copyOf(builder.focuses);
        ignores = List.copyOf(builder.ignores);
        hides = List.copyOf(builder.hides);
        showFroms = List.copyOf(builder.showFroms);
        shaders = List.copyOf(builder.shaders);
        shaderSpansByTid = builder.shaderSpansByTid;
        event = builder.event;
        cpuMode = builder.cpuMode;
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Keeps what both keep. Throws {@link InputException} if they choose different events or CPU modes. */
    public Filter and(Filter other) {
        return builder().add(this).add(other).build();
    }

    public @Nullable String event() {
        return event;
    }

    public @Nullable CpuMode cpuMode() {
        return cpuMode;
    }

    /** The conditions in the order given, for a report that names its filters. */
    public List<Flag> flags() {
        return flags;
    }

    public List<TextPattern> threads() {
        return threads;
    }

    public List<TextPattern> processes() {
        return processes;
    }

    public List<Set<Integer>> pids() {
        return pids;
    }

    public List<Set<Integer>> tids() {
        return tids;
    }

    public List<TimeRange> times() {
        return times;
    }

    public List<TextPattern> afters() {
        return afters;
    }

    public List<TextPattern> focuses() {
        return focuses;
    }

    public List<TextPattern> ignores() {
        return ignores;
    }

    public List<TextPattern> hides() {
        return hides;
    }

    public List<TextPattern> showFroms() {
        return showFroms;
    }

    /** Whether it takes frames off the stacks that it keeps. */
    public boolean removesFrames() {
        return !hides.isEmpty() || !showFroms.isEmpty();
    }

    public boolean looksAtTimes() {
        return !times.isEmpty() || !afters.isEmpty() || looksAtShaders();
    }

    public boolean looksAtShaders() {
        return !shaders.isEmpty();
    }

    /** The names that {@link Builder#shaders} was given. */
    public List<String> shaderNames() {
        return shaders.stream().flatMap(Set::stream).sorted().toList();
    }

    public boolean keeps(ShaderProgram program) {
        return shaders.stream().allMatch(names -> names.stream().anyMatch(program::isCalled));
    }

    /** Internal. This filter for one capture, in which each thread built the kept programs at these times. */
    public Filter inCaptureWith(Map<Integer, Spans> spansByTid) {
        Builder builder = builder().add(this);
        builder.shaderSpansByTid = spansByTid;
        return builder.build();
    }

    public boolean keepsAsShader(int tid, long timeNanos) {
        return shaders.isEmpty()
                || shaderSpansByTid.getOrDefault(tid, Spans.NONE).nanosWithin(timeNanos - 1, timeNanos) > 0;
    }

    public boolean touchesShader(long fromNanos, long toNanos) {
        return shaders.isEmpty()
                || shaderSpansByTid.values().stream()
                        .anyMatch(spans -> spans.nanosWithin(fromNanos, Math.max(toNanos, fromNanos + 1)) > 0);
    }

    public boolean looksAtThreads() {
        return !threads.isEmpty() || !processes.isEmpty() || !pids.isEmpty() || !tids.isEmpty();
    }

    /** Whether it drops samples for the frames that they have. */
    public boolean looksAtStacks() {
        return !focuses.isEmpty() || !ignores.isEmpty();
    }

    public boolean needsWholeStacks() {
        return !afters.isEmpty() || looksAtShaders();
    }

    /** Whether a sample's fate can depend on a later one: names may come anywhere in a capture. */
    public boolean needsWholeCapture() {
        return !threads.isEmpty() || !processes.isEmpty() || needsWholeStacks();
    }

    /** Each call adds a condition; one with an empty list adds none. */
    public static final class Builder {
        private final List<TextPattern> threads = new ArrayList<>();
        private final List<TextPattern> processes = new ArrayList<>();
        private final List<Set<Integer>> pids = new ArrayList<>();
        private final List<Set<Integer>> tids = new ArrayList<>();
        private final List<TimeRange> times = new ArrayList<>();
        private final List<TextPattern> afters = new ArrayList<>();
        private final List<TextPattern> focuses = new ArrayList<>();
        private final List<TextPattern> ignores = new ArrayList<>();
        private final List<TextPattern> hides = new ArrayList<>();
        private final List<TextPattern> showFroms = new ArrayList<>();
        private final List<Set<String>> shaders = new ArrayList<>();
        private Map<Integer, Spans> shaderSpansByTid = Map.of();
        private @Nullable String event;
        private @Nullable CpuMode cpuMode;

        private final List<Flag> flags = new ArrayList<>();

        private Builder() {}

        public Builder threads(List<String> namePatterns) {
            return addPatterns("--thread", threads, namePatterns);
        }

        public Builder processes(List<String> namePatterns) {
            return addPatterns("--process", processes, namePatterns);
        }

        public Builder pids(List<Integer> ids) {
            return addIds("--pid", pids, ids);
        }

        public Builder tids(List<Integer> ids) {
            return addIds("--tid", tids, ids);
        }

        public Builder time(TimeRange range) {
            times.add(range);
            flags.add(new Flag("--time", range.text()));
            return this;
        }

        /** Starts at the first sample with a matching function or library. */
        public Builder after(List<String> patterns) {
            return addPatterns("--after", afters, patterns);
        }

        /** Keeps the samples with a matching function or library. */
        public Builder focus(List<String> patterns) {
            return addPatterns("--focus", focuses, patterns);
        }

        /** Drops the samples with a matching function or library. */
        public Builder ignore(List<String> patterns) {
            return addPatterns("--ignore", ignores, patterns);
        }

        /** Removes matching frames once samples have been analysed and selected. */
        public Builder hide(List<String> patterns) {
            return addPatterns("--hide", hides, patterns);
        }

        /** Keeps the samples with a matching function or library, and of each stack the part from its outermost match down. */
        public Builder showFrom(List<String> patterns) {
            addPatterns("--show-from", showFroms, patterns);
            if (!patterns.isEmpty()) {
                focuses.add(showFroms.get(showFroms.size() - 1));
            }
            return this;
        }

        /** Keeps the time that went into these programs, each given by its name or the start of its id. */
        public Builder shaders(List<String> names) {
            names.forEach(name -> flags.add(new Flag("--shader", name)));
            if (!names.isEmpty()) {
                shaders.add(Set.copyOf(names));
            }
            return this;
        }

        public Builder event(String name) {
            if (event != null && !event.equals(name)) {
                throw new InputException(
                        "the filter has chosen the event " + event + " already, so it cannot choose " + name + ".");
            }
            if (event == null) {
                flags.add(new Flag("--event", name));
            }
            event = name;
            return this;
        }

        public Builder cpuMode(CpuMode mode) {
            if (cpuMode != null && cpuMode != mode) {
                throw new InputException("the filter has chosen another CPU mode already.");
            }
            if (cpuMode == null) {
                flags.add(new Flag("--cpu-mode", mode.name().toLowerCase(Locale.ROOT)));
            }
            cpuMode = mode;
            return this;
        }

        public Filter build() {
            return new Filter(this);
        }

        private Builder add(Filter filter) {
            threads.addAll(filter.threads);
            processes.addAll(filter.processes);
            pids.addAll(filter.pids);
            tids.addAll(filter.tids);
            times.addAll(filter.times);
            afters.addAll(filter.afters);
            focuses.addAll(filter.focuses);
            ignores.addAll(filter.ignores);
            hides.addAll(filter.hides);
            showFroms.addAll(filter.showFroms);
            shaders.addAll(filter.shaders);
            for (Flag flag : filter.flags) {
                if (!flag.name.equals("--event") && !flag.name.equals("--cpu-mode")) {
                    flags.add(flag);
                }
            }
            if (filter.event != null) {
                event(filter.event);
            }
            return filter.cpuMode == null ? this : cpuMode(filter.cpuMode);
        }

        private Builder addPatterns(String flag, List<TextPattern> conditions, List<String> patterns) {
            for (String pattern : patterns) {
                flags.add(new Flag(flag, pattern));
            }
            if (!patterns.isEmpty()) {
                conditions.add(TextPattern.anyOf(patterns));
            }
            return this;
        }

        private Builder addIds(String flag, List<Set<Integer>> conditions, List<Integer> ids) {
            for (int id : ids) {
                flags.add(new Flag(flag, Integer.toString(id)));
            }
            if (!ids.isEmpty()) {
                conditions.add(Set.copyOf(ids));
            }
            return this;
        }
    }
}
