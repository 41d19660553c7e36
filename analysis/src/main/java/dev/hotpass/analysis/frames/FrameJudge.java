package dev.hotpass.analysis.frames;

import com.google.common.collect.Lists;
import dev.hotpass.analysis.CallerChains;
import dev.hotpass.analysis.CompileAnalysis;
import dev.hotpass.analysis.Culprit;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.activity.Doing;
import dev.hotpass.analysis.path.Concurrency;
import dev.hotpass.analysis.path.Piece;
import dev.hotpass.analysis.rules.Situation;
import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.compile.Trigger;
import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.analyzer.frames.Step;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Spans;
import dev.hotpass.model.Threads;
import dev.hotpass.model.run.ShaderProgram;
import dev.hotpass.model.sums.Tally;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Gives each of one thread's frames its cause, by its critical path, and says who is behind it. */
final class FrameJudge {
    private static final int MIN_RECURRING_SILENCES = 3;

    /** A thread and what it did, as far as one step of a path is the same. */
    private record StepKey(int thread, Cause cause, boolean isPossible) {}

    private final SelectedAnalysis selected;
    private final CompileAnalysis analysis;
    private final int thread;
    private final CallerChains chains;
    private final SliceChains slices;
    private final long frameNanos;
    private final boolean includesPacing;

    FrameJudge(SelectedAnalysis selected, int thread, FrameSource source, FrameOptions options) {
        this.selected = selected;
        this.thread = thread;
        analysis = selected.whole();
        chains = selected.callerChains(options.compiles().app());
        slices = new SliceChains(analysis.recording());
        frameNanos = options.frameNanos();
        includesPacing = source.includesPacing();
    }

    List<Piece> pathOf(long fromNanos, long toNanos) {
        return analysis.path().of(thread, fromNanos, toNanos);
    }

    List<Piece> pathOf(DisplayFrame frame) {
        return withBusyWait(new FramePaths(selected, thread).of(frame), frame);
    }

    /**
     * A loop that does anything at all until a compile is done looks like work. It shows only in that the frame goes on for
     * as long as the compile does, and then ends as a frame would.
     */
    private List<Piece> withBusyWait(List<Piece> path, DisplayFrame frame) {
        Predicate<Piece> isPlain = piece -> piece.doing() == Doing.WORK || piece.doing() == Doing.DRAWING;
        long allowedNanos = frame.allowedNanos(frameNanos);
        Concurrency others = analysis.path().concurrency();
        if (!frame.isLate(frameNanos)
                || Piece.nanosOf(path, isPlain) * 2 < frame.lengthNanos() - allowedNanos
                || others.compilingNanos(frame.startNanos(), frame.endNanos())
                        < frame.lengthNanos() - 2 * allowedNanos) {
            return path;
        }
        Spans awaited = others.compilesEnding(thread, frame.endNanos() - allowedNanos, frame.endNanos());
        return path.stream()
                .map(piece -> isPlain.test(piece)
                                && awaited.nanosWithin(piece.fromNanos(), piece.toNanos()) * 2 > piece.lengthNanos()
                        ? new Piece(
                                piece.thread(),
                                piece.fromNanos(),
                                piece.toNanos(),
                                Doing.SPIN,
                                piece.via(),
                                piece.isInferred())
                        : piece)
                .toList();
    }

    JudgedFrame judge(int index, DisplayFrame frame) {
        List<Piece> path = withRecurringSilencesStarved(pathOf(frame), frame);
        long allowedNanos = frame.allowedNanos(frameNanos);
        boolean isLate = frame.isLate(frameNanos);
        Map<Cause, Long> parts = partsOf(path, FrameJudge::causeOf);
        Cause cause = largestOf(parts, frame.lengthNanos(), allowedNanos);
        Optional<Culprit> culprit = Culprit.of(thread, path, selected, chains);
        Tally<ShaderProgram> programs = analysis.builds().on(thread, path);
        Map<ShaderProgram, Long> nanosByProgram = new LinkedHashMap<>();
        programs.heaviestFirst()
                .forEach(program ->
                        nanosByProgram.put(program, programs.get(program).weight()));
        return new JudgedFrame(
                index,
                frame.startNanos(),
                frame.endNanos(),
                allowedNanos,
                frame.verdict(),
                cause,
                Collections.unmodifiableMap(parts),
                Piece.possibleNanos(path),
                isLate && mayBeLost(path, frame.lengthNanos(), allowedNanos),
                cause.mayBeCompile() ? culprit.map(Culprit::callers).orElse(List.of()) : callersOf(cause, path),
                culprit.map(Culprit::work),
                culprit.filter(found -> path.stream()
                                .noneMatch(piece -> !piece.isAwaited() && piece.thread() == found.thread()))
                        .isPresent(),
                culprit.map(Culprit::trigger).orElse(Trigger.UNKNOWN),
                isLate ? stepsOf(path) : List.of(),
                Collections.unmodifiableMap(nanosByProgram),
                cause == Cause.CACHE_LOAD
                        ? analysis.advisor()
                                .adviceFor(
                                        Situation.CACHE_LOAD, selected.rowsOf(path, doing -> causeOf(doing) == cause))
                        : culprit.map(found -> found.work().advice()).orElse(""));
    }

    /** Without switch records, many silences in one frame, none of them most of it, are those of a busy machine. */
    private List<Piece> withRecurringSilencesStarved(List<Piece> path, DisplayFrame frame) {
        Predicate<Piece> isSilence = piece ->
                piece.doing() == Doing.WAIT && !piece.isAwaited() && piece.lengthNanos() * 2 < frame.lengthNanos();
        return analysis.timelines().areMeasured()
                        || path.stream().filter(isSilence).count() < MIN_RECURRING_SILENCES
                ? path
                : path.stream()
                        .map(piece -> isSilence.test(piece)
                                ? new Piece(
                                        piece.thread(),
                                        piece.fromNanos(),
                                        piece.toNanos(),
                                        Doing.STARVED,
                                        Threads.NONE,
                                        false)
                                : piece)
                        .toList();
    }

    private boolean mayBeLost(List<Piece> path, long lengthNanos, long allowedNanos) {
        long possibleNanos = Piece.possibleNanos(path);
        // Without switch records any wait may have been preemption, which is never the cause of a frame that compiled.
        boolean mayBeStarved = !analysis.timelines().areMeasured() && possibleNanos > 0;
        Map<Cause, Long> parts = partsOf(
                path,
                piece -> piece.doing().mayBeCompile()
                        ? Cause.COMPILE
                        : mayBeStarved && causeOf(piece) == Cause.OTHER_WAIT ? Cause.STARVED : causeOf(piece));
        return lengthNanos - possibleNanos <= allowedNanos
                || largestOf(parts, lengthNanos, allowedNanos) == Cause.COMPILE;
    }

    private static Map<Cause, Long> partsOf(List<Piece> path, java.util.function.Function<Piece, Cause> causes) {
        Map<Cause, Long> parts = new EnumMap<>(Cause.class);
        for (Cause cause : Cause.values()) {
            parts.put(cause, 0L);
        }
        path.forEach(piece -> parts.merge(causes.apply(piece), piece.lengthNanos(), Long::sum));
        return parts;
    }

    /** As the frame's thread saw it. */
    private static Cause causeOf(Piece piece) {
        Cause own = causeOf(piece.doing());
        return !piece.isAwaited() || own == Cause.SUSPECTED_COMPILE
                ? own
                : own == Cause.COMPILE ? Cause.WAITED_FOR_COMPILE : Cause.OTHER_WAIT;
    }

    private static Cause causeOf(Doing doing) {
        return switch (doing) {
            case COMPILE -> Cause.COMPILE;
            case UNUSUAL_DRIVER_CODE, HINTED_COMPILE -> Cause.SUSPECTED_COMPILE;
            case CACHE_LOAD, OPAQUE_CACHE_LOAD -> Cause.CACHE_LOAD;
            case DRAWING, NEW_DRIVER_CODE -> Cause.DRAWING;
            case WORK, NO_STACK, UNSEEN, SPIN -> Cause.OTHER_WORK;
            case WAIT, UNEXPLAINED_WAIT -> Cause.OTHER_WAIT;
            case STARVED -> Cause.STARVED;
        };
    }

    /** A busy machine stretches every frame, so it is blamed only for those that it alone made late. */
    private Cause largestOf(Map<Cause, Long> parts, long lengthNanos, long allowedNanos) {
        Cause largest = Cause.OTHER_WORK;
        long largestNanos = 0;
        for (Map.Entry<Cause, Long> part : parts.entrySet()) {
            long nanos = part.getValue();
            if (part.getKey() == Cause.STARVED && lengthNanos - nanos > allowedNanos) {
                nanos = 0;
            } else if (part.getKey() == Cause.OTHER_WAIT && includesPacing && lengthNanos > allowedNanos) {
                // The wait for the next vsync follows from a missed one, and did not cause it.
                nanos -= Math.min(
                        frameNanos, lengthNanos - nanos > allowedNanos ? nanos : lengthNanos - allowedNanos - 1);
            }
            if (nanos > largestNanos) {
                largest = part.getKey();
                largestNanos = nanos;
            }
        }
        return largest;
    }

    /** A wait for plain work names that work. Where the waker did little, the place of the wait says more. */
    private List<Caller> callersOf(Cause cause, List<Piece> path) {
        List<Piece> pieces = path.stream()
                .filter(piece -> cause == Cause.STARVED ? !piece.isAwaited() : causeOf(piece) == cause)
                .toList();
        if (analysis.hasSlicesAlone()) {
            return slices.around(pieces);
        } else if (cause != Cause.OTHER_WAIT) {
            return heaviestStackOf(pieces);
        }
        long workedNanos = Piece.nanosOf(pieces, piece -> causeOf(piece.doing()) != Cause.OTHER_WAIT);
        List<Caller> work =
                workedNanos * 2 > Piece.nanosOf(pieces, piece -> true) ? heaviestStackOf(pieces) : List.of();
        return !work.isEmpty() || pieces.isEmpty()
                ? work
                : chains.heaviestStackOf(IntArrayList.toList(analysis.activities()
                        .rowsIn(
                                waiterOf(pieces),
                                path.get(0).fromNanos() - 1,
                                path.get(path.size() - 1).toNanos() - 1)
                        .intStream()
                        .filter(analysis.recording()::isOffCpu)));
    }

    /** A frame's own threads are one or two. */
    private int waiterOf(List<Piece> waits) {
        Piece longest = Collections.max(waits, Comparator.comparingLong(Piece::lengthNanos));
        return longest.isAwaited() ? thread : longest.thread();
    }

    /** Generated code has no callers. The whole stacks that lie among its samples are those of the same call. */
    private List<Caller> heaviestStackOf(List<Piece> pieces) {
        IntList rows = selected.rowsOf(pieces, doing -> true);
        long cutOffCount =
                rows.intStream().filter(analysis.contexts()::isCutOff).count();
        if (cutOffCount * 2 > rows.size() && pieces.stream().noneMatch(Piece::isAwaited)) {
            int[] cutOff =
                    rows.intStream().filter(analysis.contexts()::isCutOff).toArray();
            SampleTable samples = analysis.recording().samples();
            rows = analysis.activities()
                    .rowsIn(
                            analysis.recording().threadOf(cutOff[0]),
                            samples.timeNanos(cutOff[0]) - 1,
                            samples.timeNanos(cutOff[cutOff.length - 1]));
        }
        return chains.heaviestStackOf(rows);
    }

    private List<Step> stepsOf(List<Piece> path) {
        Map<StepKey, List<Piece>> byKey = new LinkedHashMap<>();
        for (Piece piece : path) {
            boolean isPossible = piece.doing() != Doing.COMPILE && piece.doing().mayBeCompile();
            byKey.computeIfAbsent(
                            new StepKey(piece.thread(), causeOf(piece.doing()), isPossible),
                            unused -> new ArrayList<>())
                    .add(piece);
        }
        // Most reports show few frames' steps, and finding callers is most of a frame's cost.
        return Lists.transform(List.copyOf(byKey.entrySet()), step -> {
            List<Piece> pieces = step.getValue();
            Cause cause = step.getKey().cause;
            return new Step(
                    analysis.recording().threads().get(step.getKey().thread),
                    cause,
                    pieces.get(0).fromNanos(),
                    pieces.get(pieces.size() - 1).toNanos(),
                    Piece.nanosOf(pieces, piece -> true),
                    pieces.stream().anyMatch(Piece::isAwaited),
                    pieces.stream().anyMatch(Piece::isInferred),
                    step.getKey().isPossible,
                    cause.mayBeCompile()
                            ? Culprit.of(thread, pieces, selected, chains)
                                    .map(Culprit::callers)
                                    .orElse(List.of())
                            : heaviestStackOf(pieces));
        });
    }
}
