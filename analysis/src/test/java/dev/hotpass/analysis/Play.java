package dev.hotpass.analysis;

import dev.hotpass.analysis.compiles.CompileTotals;
import dev.hotpass.analysis.compiles.ShaderTotals;
import dev.hotpass.analysis.diff.RowJudge;
import dev.hotpass.analysis.diff.RunSummary;
import dev.hotpass.analysis.diff.Runs;
import dev.hotpass.analysis.frames.EventFrames;
import dev.hotpass.analysis.frames.FrameAnalysis;
import dev.hotpass.analysis.frames.FrameSource;
import dev.hotpass.analysis.frames.LogFrames;
import dev.hotpass.analysis.frames.MarkerFrames;
import dev.hotpass.analysis.frames.ProbeFrames;
import dev.hotpass.analysis.frames.TraceFrames;
import dev.hotpass.analysis.passes.PassTotals;
import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analysis.select.EventChooser;
import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.CompileOptions;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.compile.Shaders;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.WakeUpTable;
import dev.hotpass.model.run.BuildCall;
import dev.hotpass.model.run.CallSpan;
import dev.hotpass.model.run.Present;
import dev.hotpass.model.run.ProbeLog;
import dev.hotpass.model.run.RunFacts;
import dev.hotpass.model.run.ShaderProgram;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Makes a recording thread by thread, so that a test reads as its own specification. Samples are 1 ms apart, from 1 s on. */
public final class Play {
    public static final long MS = 1_000_000;
    public static final String COMPILE = "clone;loop;build;glLinkProgram";
    public static final String WORK = "clone;loop;physics";
    public static final CompilerRules RULES = CompilerRules.bundled();
    /** The first thread's id, so that it is the main thread of this process. */
    public static final int MAIN_PID = 1000;

    private static final long WAKING_NANOS = 20_000;

    private static final Event CLOCK = Event.named("cpu-clock");

    /** How much of the scheduler's doing a recording holds. */
    public enum Detail {
        SAMPLES,
        SWITCHES,
        WAKE_UPS,
        WAKE_UPS_ALONE;

        boolean holds(Detail part) {
            return part == SAMPLES || part == this || this == WAKE_UPS || (this == WAKE_UPS_ALONE && part == WAKE_UPS);
        }
    }

    private record Happening(long nanos, Detail detail, Consumer<RecordingBuilder> action) {}

    private final List<Happening> happenings = new ArrayList<>();
    private final List<DisplayFrame> frames = new ArrayList<>();
    private final List<Present> presents = new ArrayList<>();
    private final List<BuildCall> calls = new ArrayList<>();
    private final Map<String, Integer> stacksByText = new HashMap<>();
    private Filter filter = Filter.NONE;
    private CompilerRules rules = RULES;
    private RunFacts run = RunFacts.UNKNOWN;
    private int threadCount;

    /** Each argument is {@code thread;root;…;leaf COUNT}. They run one after another, and the first thread is the main one. */
    public static Play of(String... folded) {
        Play play = new Play();
        Map<String, Actor> actors = new HashMap<>();
        long nanos = 0;
        for (String line : folded) {
            int threadEnd = line.indexOf(';');
            int space = line.lastIndexOf(' ');
            nanos = actors.computeIfAbsent(line.substring(0, threadEnd), name -> play.thread(name, MAIN_PID))
                    .sleepUntil(nanos)
                    .run(line.substring(threadEnd + 1, space), Integer.parseInt(line.substring(space + 1)))
                    .nanos;
        }
        return play;
    }

    /** A thread of process 100. */
    public Actor thread(String name) {
        return thread(name, 100);
    }

    public Actor thread(String name, int pid) {
        return new Actor(new SampledThread(pid, MAIN_PID + threadCount++, name));
    }

    /** Later questions are about the threads whose names match. */
    public Play keeping(String threads) {
        return keeping(Filter.builder().threads(List.of(threads)));
    }

    public Play keeping(Filter.Builder conditions) {
        filter = conditions.build();
        return this;
    }

    /** The lines of a user's rule file, after its first. */
    public Play withRules(String... lines) {
        rules = RULES.extendedBy(
                List.of(new CompilerRules.Source("rules", "hotpass-rules 1\n" + String.join("\n", lines))));
        return this;
    }

    /** Later questions begin at this mark, slice or function. */
    public Play after(String name) {
        return keeping(Filter.builder().after(List.of(name)));
    }

    /** As a system trace states it. */
    public void setRefreshRate(int hertz) {
        stating(builder -> builder.setProperty(CaptureFacts.REFRESH_RATE, hertz + " Hz"));
    }

    /** What a reader says of the capture as a whole. */
    public Play stating(Consumer<RecordingBuilder> facts) {
        happenings.add(new Happening(0, Detail.SAMPLES, facts));
        return this;
    }

    /** What a recording's folder says. */
    public Play ending(int exitCode, RunFacts.Cache cache, RunFacts.ProcessInput... inputs) {
        run = new RunFacts(
                OptionalDouble.empty(), cache, OptionalInt.of(exitCode), List.of(), List.of(inputs), List.of());
        return this;
    }

    /** The frames that were begun and ended. */
    public List<DisplayFrame> log() {
        return frames;
    }

    public SelectedAnalysis analyse(Detail detail) {
        Recording recording = record(detail);
        return new Analyses("play", recording, () -> rules)
                .select(filter, new EventChooser(filter, false).choose(recording));
    }

    public Recording record(Detail detail) {
        RecordingBuilder builder = new RecordingBuilder("play", true);
        // The first event is the one that counts.
        builder.tables().events().intern(CLOCK);
        stacksByText.clear();
        happenings.stream()
                .filter(happening -> detail.holds(happening.detail))
                .sorted(Comparator.comparingLong(Happening::nanos))
                .forEach(happening -> happening.action.accept(builder));
        Recording built = builder.build();
        calls.sort(Comparator.comparingLong(call -> call.span().startNanos()));
        return built.withFacts(built.facts().withRun(run, new ProbeLog(presents, calls, List.of(), List.of())));
    }

    public FrameReport frames(Detail detail, FrameOptions options) {
        return FrameAnalysis.of("play", analyse(detail), sourceOfFrames(detail, options), options);
    }

    private FrameSource sourceOfFrames(Detail detail, FrameOptions options) {
        if (options.event() != null) {
            return new EventFrames(record(detail), options.event());
        } else if (options.marker() != null) {
            return new MarkerFrames(record(detail), options.marker());
        } else if (!frames.isEmpty()) {
            return new LogFrames("log", frames, false, false, List.of());
        }
        return presents.isEmpty() ? new TraceFrames("trace") : new ProbeFrames();
    }

    /** The gate that allows no frame to be lost. */
    public Gate.Result gate(Detail detail) {
        return frames(detail, FrameOptions.DEFAULT.withMaxLate(0))
                .gate()
                .orElseThrow()
                .result();
    }

    /** The gate that allows no longer compile. */
    public Gate.Result gate(Detail detail, int budgetMillis) {
        return compiles(detail, budgetMillis).gate().orElseThrow().result();
    }

    public Passes passes() {
        return PassTotals.of(analyse(Detail.SAMPLES));
    }

    public Diff diffTo(Play after, Detail detail) {
        Runs runs = new Runs();
        runs.add(RunSummary.of(analyse(detail)), true);
        runs.add(RunSummary.of(after.analyse(detail)), false);
        return RowJudge.of(runs, 0, Optional.empty());
    }

    public Shaders shaders(Detail detail) {
        return ShaderTotals.of("play", analyse(detail), Optional.of(frames(detail, FrameOptions.DEFAULT)), null);
    }

    public List<Compile> compiles() {
        return compiles(Detail.SWITCHES, CompileOptions.DEFAULT).rows();
    }

    public Compiles compiles(Detail detail, int budgetMillis) {
        return compiles(detail, CompileOptions.DEFAULT.withBudget(budgetMillis * MS));
    }

    public Compiles compiles(Detail detail, CompileOptions options) {
        CompileTotals totals = new CompileTotals(options);
        totals.add("play", analyse(detail), true);
        return totals.result();
    }

    /** One thread, and how far it has come. */
    public final class Actor {
        private SampledThread thread;
        private long nanos = 1000 * MS;
        private long frameStartNanos;
        private long unsampledNanos;

        private Actor(SampledThread thread) {
            this.thread = thread;
        }

        public long nanos() {
            return nanos;
        }

        public int idIn(SelectedAnalysis analysis) {
            return analysis.recording().threads().withTid(thread.tid(), nanos);
        }

        /** A frame written {@code name@libfoo.so} lies in that library, and one written {@code 1a2b@libfoo.so} is a bare address there. */
        public Actor run(String rootToLeaf, int millis) {
            return runFor(() -> rootToLeaf, millis * MS);
        }

        /** It is sampled after each millisecond on the CPU. */
        public Actor runFor(Supplier<String> stacks, long lengthNanos) {
            long endNanos = nanos + lengthNanos;
            for (; nanos + MS - unsampledNanos <= endNanos; unsampledNanos = 0) {
                nanos += MS - unsampledNanos;
                addSample(stacks.get(), CLOCK, MS);
            }
            unsampledNanos += endNanos - nanos;
            nanos = endNanos;
            return this;
        }

        /** One sample of any event, some time after the last. */
        public Actor sample(String rootToLeaf, long stepNanos, String event, long period) {
            nanos += stepNanos;
            addSample(rootToLeaf, Event.named(event), period);
            return this;
        }

        /** An off-CPU sample, as simpleperf records one. */
        public Actor waitIn(String rootToLeaf, int millis) {
            addSample(rootToLeaf, Event.OFF_CPU, millis * MS);
            return runUnsampled(millis);
        }

        private void addSample(String stack, Event event, long weight) {
            long timeNanos = nanos;
            SampledThread alias = thread;
            add(
                    Detail.SAMPLES,
                    builder -> builder.addSample(
                            stacksByText.computeIfAbsent(stack, text -> stackOf(text, builder)),
                            builder.tables().threads().intern(alias),
                            builder.tables().events().intern(event),
                            timeNanos,
                            0,
                            weight));
        }

        public Actor rename(String name) {
            thread = new SampledThread(thread.pid(), thread.tid(), name);
            return this;
        }

        public Actor sleepUntil(long untilNanos) {
            return away(untilNanos, false, WakeUpTable.INTERRUPT);
        }

        public Actor preemptFor(long lengthNanos) {
            return away(nanos + lengthNanos, true, WakeUpTable.UNKNOWN_WAKER);
        }

        /** Blocks until the other thread woke this one, at some time in its own past, and then waits a moment for a core. */
        public Actor waitFor(Actor other, long wokenNanos) {
            long fromNanos = nanos;
            if (wokenNanos > fromNanos) {
                add(Detail.SWITCHES, builder -> builder.switchOut(thread.tid(), fromNanos, false));
                nanos = wokenNanos;
                add(Detail.WAKE_UPS, builder -> builder.wakeUp(thread.tid(), other.thread.tid(), wokenNanos));
                nanos += WAKING_NANOS;
                add(Detail.SWITCHES, builder -> builder.switchIn(thread.tid(), wokenNanos + WAKING_NANOS));
            }
            return this;
        }

        /** Marks the time from then until now. */
        public Actor slice(String name, long fromNanos) {
            return mark(IntervalTable.Kind.SLICE, name, fromNanos);
        }

        public Actor mark(IntervalTable.Kind kind, String label, long fromNanos) {
            long toNanos = nanos;
            add(Detail.SAMPLES, builder -> {
                builder.scheduling().seeThread(thread.pid(), thread.tid(), thread.name(), fromNanos);
                builder.coverTime(fromNanos);
                builder.coverTime(toNanos);
                builder.addInterval(kind, thread.tid(), fromNanos, toNanos, label);
            });
            return this;
        }

        /** A call that the probe logged, from then until now. */
        public Actor call(BuildCall.Kind kind, String program, long fromNanos) {
            return call(kind, program, fromNanos, BuildCall.Origin.SOURCE);
        }

        public Actor call(
                BuildCall.Kind kind, String program, long fromNanos, BuildCall.Origin origin, String... changedState) {
            calls.add(new BuildCall(
                    kind,
                    spanFrom(fromNanos),
                    new ShaderProgram(program, program, List.of()),
                    origin,
                    List.of(changedState),
                    false));
            return this;
        }

        /** A present that the probe logged. */
        public Actor present() {
            presents.add(new Present(spanFrom(nanos), 0));
            return this;
        }

        private CallSpan spanFrom(long fromNanos) {
            return new CallSpan("call", thread.pid(), thread.tid(), fromNanos, nanos, true);
        }

        public Actor runUnsampled(int millis) {
            nanos += millis * MS;
            return this;
        }

        /** Blocks until a timer fires. */
        public Actor sleep(int millis) {
            return away(nanos + millis * MS, false, WakeUpTable.INTERRUPT);
        }

        public Actor preempt(int millis) {
            return away(nanos + millis * MS, true, WakeUpTable.UNKNOWN_WAKER);
        }

        /** Blocks until the other thread, at its own clock, wakes this one. */
        public Actor waitFor(Actor other) {
            return away(other.nanos, false, other.thread.tid());
        }

        public Actor beginFrame() {
            frameStartNanos = nanos;
            return this;
        }

        public Actor endFrame() {
            frames.add(DisplayFrame.of(frameStartNanos, nanos));
            return this;
        }

        /** Frames of 2 ms of work, each followed by a sleep of 14 ms. */
        public Actor calmFrames(int count) {
            for (int i = 0; i < count; i++) {
                beginFrame().run(WORK, 2).endFrame().sleep(14);
            }
            return this;
        }

        private Actor away(long untilNanos, boolean isPreempted, int wakerTid) {
            long fromNanos = nanos;
            if (untilNanos > fromNanos) {
                add(Detail.SWITCHES, builder -> builder.switchOut(thread.tid(), fromNanos, isPreempted));
                nanos = untilNanos;
                if (!isPreempted) {
                    add(Detail.WAKE_UPS, builder -> builder.wakeUp(thread.tid(), wakerTid, untilNanos));
                }
                add(Detail.SWITCHES, builder -> builder.switchIn(thread.tid(), untilNanos));
            }
            return this;
        }

        private void add(Detail detail, Consumer<RecordingBuilder> action) {
            happenings.add(new Happening(nanos, detail, action));
        }
    }

    private static int stackOf(String rootToLeaf, RecordingBuilder builder) {
        int stack = StackTable.EMPTY;
        for (String frame : rootToLeaf.split(";")) {
            String[] nameAndLibrary = (frame + "@libgame.so").split("@");
            Library library = new Library((nameAndLibrary[1].startsWith("[") ? "" : "/data/") + nameAndLibrary[1], "");
            String name = Character.isDigit(nameAndLibrary[0].charAt(0))
                    ? Function.unnamed(library, Long.parseLong(nameAndLibrary[0], 16))
                    : nameAndLibrary[0];
            stack = builder.stacks()
                    .child(
                            stack,
                            builder.tables()
                                    .frames()
                                    .intern(Frame.of(builder.tables().internFunction(name, library))));
        }
        return stack;
    }
}
