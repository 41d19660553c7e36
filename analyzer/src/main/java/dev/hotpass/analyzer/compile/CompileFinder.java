package dev.hotpass.analyzer.compile;

import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Function;
import dev.hotpass.analyzer.model.Profile;
import dev.hotpass.analyzer.model.SampleTable;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.analyzer.model.Tally;
import dev.hotpass.analyzer.model.Unit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** Cuts each thread's compile samples into runs. */
final class CompileFinder {
    private static final Set<String> PROGRAM_ENTRIES = Set.of("main", "_start", "_start_main", "__libc_init");

    private final CompileAnalysis analysis;
    private final Profile profile;
    private final Contexts contexts;
    private final Timeline timeline;
    private final int capture;
    private final BitSet threadsRunningMain = new BitSet();

    CompileFinder(CompileAnalysis analysis, int capture) {
        this.analysis = analysis;
        this.profile = analysis.profile();
        this.contexts = analysis.contexts();
        this.timeline = analysis.timeline();
        this.capture = capture;
        BitSet entries = new BitSet();
        for (int function = 0; function < profile.tables().functions().size(); function++) {
            entries.set(
                    function,
                    PROGRAM_ENTRIES.contains(
                            profile.tables().functions().get(function).name()));
        }
        BitSet underMain = profile.stacksHolding(entries);
        for (int row = 0; row < profile.samples().size(); row++) {
            if (underMain.get(profile.samples().stack(row))) {
                threadsRunningMain.set(profile.samples().thread(row));
            }
        }
    }

    List<Compile> find() {
        List<Compile> compiles = new ArrayList<>();
        int first = -1;
        int last = -1;
        for (int index = 0; index < timeline.size(); index++) {
            if (analysis.contextOf(timeline.row(index)) != Contexts.NONE) {
                if (first >= 0 && !timeline.continues(last, index)) {
                    compiles.add(describe(first, last));
                    first = -1;
                }
                first = first < 0 ? index : first;
                last = index;
            }
        }
        if (first >= 0) {
            compiles.add(describe(first, last));
        }
        return compiles;
    }

    private Compile describe(int first, int last) {
        SampleTable rows = profile.samples();
        Tally<Integer> byContext = new Tally<>();
        for (int index = first; index <= last; index++) {
            int row = timeline.row(index);
            if (analysis.contextOf(row) != Contexts.NONE) {
                byContext.add(analysis.contextOf(row), new Amount(rows.count(row), rows.weight(row)));
            }
        }
        Tally<String> compilers = new Tally<>();
        Tally<Integer> callers = new Tally<>();
        Tally<Phase> phases = new Tally<>();
        Tally<String> passes = new Tally<>();
        for (int context : byContext.keys()) {
            Amount amount = byContext.get(context);
            compilers.add(contexts.compiler(context), amount);
            phases.add(contexts.phases().get(contexts.phaseId(context)), amount);
            if (contexts.callerFunction(context) != Contexts.ABSENT) {
                callers.add(contexts.callerFunction(context), amount);
            }
            if (contexts.passId(context) != Contexts.ABSENT) {
                passes.add(contexts.passes().get(contexts.passId(context)), amount);
            }
        }
        int callerId = callers.heaviestOr(Contexts.ABSENT);
        Function caller = callerId == Contexts.ABSENT
                ? null
                : profile.tables().functions().get(callerId);
        int threadId = rows.thread(timeline.row(first));
        SampledThread thread = profile.tables().threads().get(threadId);
        long startNanos = rows.timeNanos(timeline.row(first));
        long endNanos = timeline.endNanos(last);
        Amount amount = byContext.sum();
        Amount cpu = profile.event().unit() == Unit.NANOSECONDS
                ? amount
                : new Amount(amount.samples(), amount.samples() * timeline.periodNanos());
        return new Compile(
                capture,
                thread,
                analysis.rules().kindOf(thread, threadsRunningMain.get(threadId)),
                startNanos,
                endNanos,
                endNanos - startNanos + timeline.periodNanos(),
                amount,
                cpu,
                compilers.heaviestOr(""),
                enteredThrough(byContext, callerId),
                caller == null ? "" : caller.name(),
                caller == null ? "" : profile.tables().libraryOf(caller).path(),
                phases.heaviestFirst().get(0),
                passes.heaviestOr(""));
    }

    private String enteredThrough(Tally<Integer> byContext, int callerId) {
        for (int context : byContext.heaviestFirst()) {
            if (contexts.callerFunction(context) == callerId) {
                return contexts.outermostCompiler(context);
            }
        }
        return "";
    }
}
