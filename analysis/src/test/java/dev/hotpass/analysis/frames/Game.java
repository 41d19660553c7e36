package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.model.run.BuildCall;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A simulated game. Its script is drawn from a seed, and can be played with its compiles or without. */
final class Game {
    enum Pacing {
        TWO_BUFFERS,
        THREE_BUFFERS,
        LIMITER,
        LIMITER_THAT_CATCHES_UP,
        LIMITER_AFTER_PRESENT,
        NONE
    }

    enum Compiler {
        GAME,
        AWAITED_WORKER,
        AWAITED_PROCESS,
        BACKGROUND_WORKER,
        NOBODY
    }

    enum Length {
        FITS,
        TIPS_OVER,
        SEVERAL_FRAMES
    }

    enum Frequency {
        ONCE,
        A_FEW_TIMES,
        MOST_FRAMES,
        ALL_FRAMES
    }

    enum Hitch {
        NONE,
        WORK,
        SLEEP,
        BUSY_MACHINE
    }

    enum Source {
        PROBE,
        SLICES,
        LOG_OF_PRESENTS,
        LOG_OF_WORK
    }

    /** What one frame does. A compile comes after a share of the frame's work. */
    private record Turn(
            long beatNanos, long workNanos, long compileNanos, double shareBefore, long hitchNanos, long jitterNanos) {}

    /** By how much two frames on the same beat can differ. */
    static final long JITTER_NANOS = 200_000;

    private static final int[] RATES = {30, 40, 60, 75, 90, 120, 144, 165, 240};
    private static final int FRAME_COUNT = 72;
    private static final long PRESENT_NANOS = 50_000;

    /** A shorter compile can fall between two samples. */
    private static final long SHORTEST_COMPILE_NANOS = 1_050_000;

    final int rate;
    final int firstRate;
    final Pacing pacing;

    /** How many frames the game may be ahead of a thread that only presents; zero if it presents itself. */
    final int queueDepth;

    final Compiler compiler;
    final Length length;
    final Frequency frequency;
    final Hitch hitch;
    final Play.Detail detail;
    final boolean hasNames;
    final Source source;
    final boolean compilesAtDraw;
    final boolean statesRate;
    private final int seed;
    private final List<Turn> turns = new ArrayList<>();

    Game(int seed) {
        this.seed = seed;
        SplittableRandom random = new SplittableRandom(seed);
        rate = RATES[random.nextInt(RATES.length)];
        firstRate = random.nextInt(4) == 0 ? RATES[random.nextInt(RATES.length)] : rate;
        Pacing limiter = anyOf(
                new Pacing[] {Pacing.LIMITER, Pacing.LIMITER_THAT_CATCHES_UP, Pacing.LIMITER_AFTER_PRESENT}, random);
        pacing = anyOf(new Pacing[] {Pacing.TWO_BUFFERS, Pacing.THREE_BUFFERS, limiter, Pacing.NONE}, random);
        queueDepth = random.nextInt(3) == 0 ? 1 + random.nextInt(2) : 0;
        compiler = anyOf(Compiler.values(), random);
        length = anyOf(Length.values(), random);
        frequency = anyOf(Frequency.values(), random);
        hitch = anyOf(Hitch.values(), random);
        detail = random.nextBoolean() ? Play.Detail.WAKE_UPS : anyOf(Play.Detail.values(), random);
        hasNames = random.nextInt(3) > 0;
        compilesAtDraw = random.nextBoolean();
        Source drawn = anyOf(
                new Source[] {
                    Source.PROBE, Source.SLICES, random.nextBoolean() ? Source.LOG_OF_WORK : Source.LOG_OF_PRESENTS
                },
                random);
        // Only there does a frame's work alone decide when it is shown.
        boolean mayLogWork =
                queueDepth == 0 && firstRate == rate && (pacing == Pacing.TWO_BUFFERS || pacing == Pacing.LIMITER);
        source = drawn == Source.LOG_OF_WORK && !mayLogWork ? Source.LOG_OF_PRESENTS : drawn;
        statesRate =
                source == Source.LOG_OF_WORK || (firstRate == rate && pacing != Pacing.NONE && random.nextInt(5) == 0);
        writeScript(random);
    }

    private static <T> T anyOf(T[] values, SplittableRandom random) {
        return values[random.nextInt(values.length)];
    }

    private void writeScript(SplittableRandom random) {
        double load = pacing == Pacing.NONE ? 1 : random.nextDouble(0.15, 0.6);
        int once = random.nextInt(2, FRAME_COUNT - 1);
        for (int frame = 0; frame < FRAME_COUNT; frame++) {
            long beatNanos = Math.round(1e9 / (frame < FRAME_COUNT / 3 ? firstRate : rate));
            long workNanos = (long) ((double) beatNanos * load * random.nextDouble(0.85, 1.15));
            double slackNanos = pacing == Pacing.NONE ? 0.4 * (double) beatNanos : (double) (beatNanos - workNanos);
            double compileNanos = switch (length) {
                case FITS -> slackNanos * random.nextDouble(0.2, 0.8);
                case TIPS_OVER -> slackNanos + (double) beatNanos * random.nextDouble(0.03, 0.6);
                case SEVERAL_FRAMES -> (double) beatNanos * random.nextDouble(2, 5);
            };
            boolean compiles = compiler != Compiler.NOBODY
                    && switch (frequency) {
                        case ONCE -> frame == once;
                        case A_FEW_TIMES -> frame == once || random.nextInt(20) == 0;
                        case MOST_FRAMES -> random.nextInt(10) < 7;
                        case ALL_FRAMES -> true;
                    };
            boolean hitches = hitch != Hitch.NONE && random.nextInt(hitch == Hitch.BUSY_MACHINE ? 6 : 20) == 0;
            turns.add(new Turn(
                    beatNanos,
                    workNanos,
                    compiles ? Math.max(SHORTEST_COMPILE_NANOS, (long) compileNanos) : 0,
                    random.nextDouble(),
                    hitches
                            ? (long) ((double) beatNanos
                                    * (hitch == Hitch.BUSY_MACHINE
                                            ? random.nextDouble(0.05, 1.5)
                                            : random.nextDouble(0.5, 4)))
                            : 0,
                    random.nextLong(JITTER_NANOS / 2)));
        }
    }

    /** The time for which a frame is meant to be shown. Without pacing, nothing but its work decides that. */
    long beatNanos(int frame) {
        return pacing == Pacing.NONE ? 0 : turns.get(frame).beatNanos;
    }

    FrameOptions options() {
        return statesRate ? FrameOptions.DEFAULT.withFrameRate(rate) : FrameOptions.DEFAULT;
    }

    /** Returns the times of its presents. */
    long[] playOn(Play play, boolean withCompiles) {
        return new Performance(play, withCompiles).presentsNanos;
    }

    @Override
    public String toString() {
        return Stream.of(
                        "seed " + seed,
                        firstRate + ">" + rate + " Hz",
                        pacing,
                        "queue " + queueDepth,
                        compiler,
                        length,
                        frequency,
                        hitch,
                        detail,
                        hasNames ? "named" : "stripped",
                        source,
                        compilesAtDraw ? "at draw" : "at link",
                        statesRate ? "rate stated" : "")
                .map(String::valueOf)
                .collect(Collectors.joining(" "));
    }

    private final class Performance {
        final long[] presentsNanos = new long[FRAME_COUNT];
        private final SplittableRandom addresses = new SplittableRandom(seed);
        private final Play.Actor game;
        private final Play.Actor presenter;
        private final Play.Actor worker;
        private long vsyncNanos;
        private long dueNanos;

        Performance(Play play, boolean withCompiles) {
            if (source == Source.SLICES && pacing != Pacing.NONE) {
                play.setRefreshRate(Math.max(firstRate, rate));
            }
            game = play.thread("game");
            presenter = queueDepth == 0 ? game : play.thread("submit");
            // Its name must not make it pass for the thread whose frames these are.
            worker = compiler == Compiler.AWAITED_PROCESS ? play.thread("CrGpuMain", 200) : play.thread("worker");
            vsyncNanos = game.run(Play.WORK, 2).sleep(5).run(Play.WORK, 2).nanos();
            dueNanos = vsyncNanos;
            presenter.waitFor(game);
            for (int frame = 0; frame < FRAME_COUNT; frame++) {
                Turn turn = turns.get(frame);
                // What comes before the first present is loading, so no later frame begins before it.
                if (queueDepth > 0 && frame > 0) {
                    game.waitFor(presenter, presentsNanos[Math.max(0, frame - queueDepth - 1)]);
                }
                presenter.beginFrame();
                if (pacing == Pacing.LIMITER_AFTER_PRESENT && frame > 0) {
                    dueNanos = game.sleepUntil(dueNanos + turn.beatNanos).nanos();
                }
                work(turn, withCompiles);
                present(turn);
                presentsNanos[frame] = presenter.nanos();
            }
            game.waitFor(presenter).run(Play.WORK, 2);
        }

        private void work(Turn turn, boolean withCompiles) {
            long beforeNanos = (long) ((double) turn.workNanos * turn.shareBefore);
            game.runFor(this::ordinaryStack, beforeNanos);
            if (withCompiles && turn.compileNanos > 0) {
                Play.Actor compiling = compiler == Compiler.GAME ? game : worker.waitFor(game);
                compile(compiling, turn);
                if (compiler != Compiler.BACKGROUND_WORKER) {
                    game.waitFor(compiling);
                }
            }
            switch (hitch) {
                case WORK -> game.runFor(() -> "clone;loop;load_level", turn.hitchNanos);
                case SLEEP -> game.sleepUntil(game.nanos() + turn.hitchNanos);
                case BUSY_MACHINE -> game.preemptFor(turn.hitchNanos);
                case NONE -> {}
            }
            game.runFor(this::ordinaryStack, turn.workNanos - beforeNanos);
        }

        private void compile(Play.Actor actor, Turn turn) {
            long fromNanos = actor.nanos();
            actor.runFor(this::compileStack, turn.compileNanos / 2);
            actor.preemptFor(hitch == Hitch.BUSY_MACHINE && turn.jitterNanos % 3 == 0 ? turn.compileNanos / 2 : 0);
            actor.runFor(this::compileStack, turn.compileNanos / 2);
            if (source == Source.PROBE) {
                actor.call(
                        compilesAtDraw ? BuildCall.Kind.FIRST_DRAW : BuildCall.Kind.LINK,
                        "program" + fromNanos,
                        fromNanos);
            } else if (source == Source.SLICES && hasNames) {
                actor.slice("shader_compile", fromNanos);
            }
        }

        private void present(Turn turn) {
            long fromNanos = presenter.waitFor(game).nanos();
            if (source == Source.LOG_OF_WORK) {
                presenter.endFrame();
            }
            long nextVsyncNanos =
                    vsyncNanos + turn.beatNanos * (1 + Math.max(0, fromNanos - vsyncNanos) / turn.beatNanos);
            switch (pacing) {
                case TWO_BUFFERS -> presenter.sleepUntil(nextVsyncNanos + turn.jitterNanos);
                case THREE_BUFFERS -> presenter.sleepUntil(vsyncNanos + turn.jitterNanos);
                case LIMITER ->
                    dueNanos = presenter
                            .sleepUntil(dueNanos + turn.beatNanos + turn.jitterNanos)
                            .nanos();
                case LIMITER_THAT_CATCHES_UP -> {
                    dueNanos = Math.max(dueNanos + turn.beatNanos, fromNanos - turn.beatNanos);
                    presenter.sleepUntil(dueNanos + turn.jitterNanos);
                }
                case LIMITER_AFTER_PRESENT, NONE -> {}
            }
            vsyncNanos = nextVsyncNanos;
            presenter.runFor(() -> "clone;loop;flip", PRESENT_NANOS);
            switch (source) {
                case PROBE -> presenter.present();
                case SLICES -> presenter.slice("eglSwapBuffers", fromNanos);
                case LOG_OF_PRESENTS -> presenter.endFrame();
                case LOG_OF_WORK -> {}
            }
        }

        private String ordinaryStack() {
            return addresses.nextInt(3) > 0
                    ? Play.WORK
                    : hasNames
                            ? "clone;loop;glDrawArrays@libGLESv2.so;draw_vbo@libgallium.so"
                            : "clone;loop;draw" + inDriver(0x1000, 2, 3, 8);
        }

        private String compileStack() {
            return hasNames ? Play.COMPILE : "clone;loop;draw" + inDriver(0x100000, 1, 2, 8, 40, 200, 2000, 5000);
        }

        /** A stack of bare addresses, each of which is one of so many. */
        private String inDriver(int firstAddress, int... choicesByDepth) {
            StringBuilder stack = new StringBuilder();
            for (int depth = 0; depth < choicesByDepth.length; depth++) {
                stack.append(";0")
                        .append(Integer.toHexString(
                                firstAddress * (depth + 1) + 16 * addresses.nextInt(choicesByDepth[depth])))
                        .append("@libGLES_mali.so");
            }
            return stack.toString();
        }
    }
}
