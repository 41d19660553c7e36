package dev.hotpass.analysis;

import dev.hotpass.analysis.compiles.CompileTotals;
import dev.hotpass.analysis.frames.FrameAnalysis;
import dev.hotpass.analysis.frames.FrameSource;
import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analysis.select.EventChoice;
import dev.hotpass.analysis.select.Selection;
import dev.hotpass.analyzer.compile.CompileOptions;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.WakeUpTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** Makes a recording thread by thread, so that a test reads as its own specification. Samples are 1 ms apart, from 1 s on. */
public final class Play {
    public static final long MS = 1_000_000;
    public static final String COMPILE = "clone;loop;build;glLinkProgram";
    public static final String WORK = "clone;loop;physics";

    private static final CompilerRules RULES = CompilerRules.bundled();

    /** How much of the scheduler's doing a recording holds. */
    public enum Detail {
        SAMPLES,
        SWITCHES,
        WAKE_UPS
    }

    private record Happening(long nanos, Detail detail, Consumer<RecordingBuilder> action) {}

    private final List<Happening> happenings = new ArrayList<>();
    private final List<DisplayFrame> frames = new ArrayList<>();
    private int threadCount;

    /** A thread of process 100. */
    public Actor thread(String name) {
        return thread(name, 100);
    }

    public Actor thread(String name, int pid) {
        return new Actor(new SampledThread(pid, 1000 + threadCount++, name));
    }

    public SelectedAnalysis analyse(Detail detail) {
        RecordingBuilder builder = new RecordingBuilder("play", true);
        happenings.stream()
                .filter(happening -> happening.detail.compareTo(detail) <= 0)
                .sorted(Comparator.comparingLong(Happening::nanos))
                .forEach(happening -> happening.action.accept(builder));
        Recording recording = builder.build();
        return new SelectedAnalysis(
                new CompileAnalysis(recording, RULES),
                new Selection(recording, Filter.NONE, EventChoice.only(recording, 0)));
    }

    public FrameReport frames(Detail detail, FrameOptions options) {
        return FrameAnalysis.of("play", analyse(detail), FrameSource.ofLog("log", frames, List.of()), options);
    }

    /** The gate that allows no frame to be lost. */
    public Gate.Result gate(Detail detail) {
        return frames(detail, FrameOptions.DEFAULT.withMaxLate(0))
                .gate()
                .orElseThrow()
                .result();
    }

    public Compiles compiles(Detail detail, int budgetMillis) {
        CompileTotals totals = new CompileTotals(CompileOptions.DEFAULT.withBudget(budgetMillis * MS));
        totals.add("play", analyse(detail), true);
        return totals.result();
    }

    /** One thread, and how far it has come. */
    public final class Actor {
        private final SampledThread thread;
        private long nanos = 1000 * MS;
        private long frameStartNanos;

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
            for (int i = 0; i < millis; i++) {
                nanos += MS;
                long timeNanos = nanos;
                add(
                        Detail.SAMPLES,
                        builder -> builder.addSample(
                                stackOf(rootToLeaf, builder),
                                builder.tables().threads().intern(thread),
                                builder.tables().events().intern(Event.named("cpu-clock")),
                                timeNanos,
                                0,
                                MS));
            }
            return this;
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
            Library library = new Library("/data/" + nameAndLibrary[1], "");
            String name = nameAndLibrary[0].matches("[0-9][0-9a-f]*")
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
