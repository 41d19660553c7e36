package dev.hotpass.analysis;

import com.google.common.math.LongMath;
import dev.hotpass.analysis.activity.Doing;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analysis.path.Piece;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.sums.Tally;
import dev.hotpass.model.text.SymbolAdvice;
import dev.hotpass.model.unwinding.CutOffStacks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Finds what keeps a gate on one capture from passing: its worst stretches of possible time, and the recording's own faults. */
public final class DoubtFinder {
    private final String name;
    private final SelectedAnalysis selected;
    private final CompileAnalysis analysis;
    private final Map<Doubt.Kind, Doubt> worstByKind = new EnumMap<>(Doubt.Kind.class);

    /** @param name the capture's */
    public DoubtFinder(String name, SelectedAnalysis selected) {
        this.name = name;
        this.selected = selected;
        analysis = selected.whole();
    }

    /**
     * Takes possible time that would break the limit.
     *
     * @param where such as "Frame 30", to begin a sentence
     */
    public void add(Supplier<String> where, Doubt.Kind kind, long nanos) {
        Doubt worst = worstByKind.get(kind);
        if (worst == null || (double) nanos > worst.amount()) {
            worstByKind.put(kind, kind.about(where.get(), (double) nanos));
        }
    }

    /** Takes a path whose possible time would break the limit, by the doubt that has most of it. */
    public void add(Supplier<String> where, List<Piece> pieces) {
        Tally<Doing> uncertain = new Tally<>();
        for (Piece piece : pieces) {
            if (piece.doing().isDoubt()) {
                uncertain.add(piece.doing(), new Amount(1, piece.lengthNanos()));
            }
        }
        Doing most = uncertain.heaviestOr(Doing.COMPILE);
        add(
                where,
                kindOf(most),
                most == Doing.COMPILE
                        ? Piece.certainNanos(pieces)
                        : uncertain.get(most).weight());
    }

    /** The worst case of each kind of possible time, longest first. */
    public List<Doubt> ofPossibleTime() {
        return worstByKind.values().stream()
                .sorted(Comparator.comparingDouble(doubt -> -doubt.amount()))
                .map(doubt -> doubt.kind() == Doubt.Kind.UNNAMED_DRIVER_CODE
                        ? doubt.withRemedy(
                                SymbolAdvice.sentences(selected.quality().strippedDrivers()))
                        : doubt.kind() == Doubt.Kind.NO_STACK && ranUnderWine()
                                ? doubt.withRemedy(
                                        "Under Wine, stacks end in Windows code, which hotpass cannot unwind.")
                                : doubt)
                .toList();
    }

    private boolean ranUnderWine() {
        InternTable<Library> libraries = analysis.recording().tables().libraries();
        return IntStream.range(0, libraries.size())
                .anyMatch(id -> libraries.get(id).isWindows());
    }

    /** How the recording itself could hide a compile of some length, wherever it lay. */
    public List<Doubt> ofRecording(long limitNanos) {
        List<Doubt> doubts = new ArrayList<>(ofDamage());
        Recording recording = analysis.recording();
        CaptureFacts facts = recording.facts();
        long periodNanos = analysis.order().periodNanos();
        if (LongMath.saturatedMultiply(facts.lostSamples(), periodNanos) > limitNanos) {
            doubts.add(Doubt.Kind.LOST_SAMPLES.about(name, (double) facts.lostSamples()));
        }
        if (recording.samples().size() == 0) {
            return doubts;
        }
        if (periodNanos > limitNanos && limitNanos > 0) {
            doubts.add(Doubt.Kind.SPARSE.about(name, (double) periodNanos));
        }
        if (facts.endNanos() - facts.startNanos() + periodNanos <= limitNanos) {
            doubts.add(Doubt.Kind.TOO_SHORT.about(name, (double) limitNanos));
        }
        if (recording.sampledEvents().stream()
                .allMatch(id -> recording.tables().events().get(id).isTracepoint())) {
            doubts.add(Doubt.Kind.TRACEPOINT.about(recording.event().name()));
        }
        if (!CutOffStacks.hasCallGraphs(recording)) {
            doubts.add((facts.unwindFailures() > 0 ? Doubt.Kind.NOT_UNWOUND : Doubt.Kind.NO_CALL_GRAPHS).about(name));
        }
        return doubts;
    }

    /** What the probe could not log. */
    public List<Doubt> ofProbe() {
        return analysis.recording().facts().probe().gaps().stream()
                .map(Doubt.Kind.PROBE_LOG::about)
                .toList();
    }

    /** What is missing from the recording, so that not even frames on time clear it. */
    public List<Doubt> ofDamage() {
        CaptureFacts facts = analysis.recording().facts();
        if (facts.run().hasFailed()) {
            return List.of(Doubt.Kind.PROGRAM_FAILED.about(facts.run().failure()));
        }
        return facts.isCutShort() ? List.of(Doubt.Kind.CUT_SHORT.about(name)) : List.of();
    }

    /** Certain time leaves a doubt where it is not known how long it held its thread up. */
    public Doubt.Kind kindOf(Doing doing) {
        return switch (doing) {
            case UNUSUAL_DRIVER_CODE, NEW_DRIVER_CODE -> Doubt.Kind.UNNAMED_DRIVER_CODE;
            case HINTED_COMPILE -> Doubt.Kind.HINTED_COMPILE;
            case OPAQUE_CACHE_LOAD -> Doubt.Kind.OPAQUE_CACHE_LOAD;
            case NO_STACK -> Doubt.Kind.NO_STACK;
            case UNSEEN -> analysis.hasSlicesAlone() ? Doubt.Kind.NO_SLICE : Doubt.Kind.NO_SAMPLE;
            case SPIN -> Doubt.Kind.SPIN;
            case UNEXPLAINED_WAIT -> analysis.timelines().knowWakers() ? Doubt.Kind.POLL : Doubt.Kind.NO_WAKER;
            case LIKELY_AWAITED_COMPILE -> Doubt.Kind.NO_WAKER;
            case STARVED_COMPILE -> Doubt.Kind.STARVED_COMPILE;
            case COMPILE -> analysis.timelines().areMeasured() ? Doubt.Kind.CLOSE_CALL : Doubt.Kind.NO_SWITCHES;
            case CACHE_LOAD, DRAWING, WORK, WAIT, STARVED -> throw new IllegalArgumentException(doing + " is no doubt");
        };
    }
}
