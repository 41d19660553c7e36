package dev.hotpass.analysis.shaders;

import dev.hotpass.analyzer.compile.Shaders.Outcome;
import dev.hotpass.model.run.BuildCall;
import dev.hotpass.model.run.ProbeLog;
import dev.hotpass.model.run.ShaderProgram;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One of the game's logged calls, and the reason for any compile that it sets off. */
record Request(BuildCall call, ShaderProgram program, Build.Reason reason) {
    /** When a process first drew with a program, and last built it. */
    private static final class History {
        long firstUseNanos = Long.MAX_VALUE;
        long lastBuildNanos;
    }

    /** In order of start. */
    static List<Request> in(ProbeLog log, PresentCounts presents) {
        Map<String, History> histories = new HashMap<>();
        List<Request> requests = new ArrayList<>();
        for (BuildCall call : log.calls()) {
            ShaderProgram program = call.gameProgram();
            if (program != null) {
                History history =
                        histories.computeIfAbsent(call.span().pid() + " " + program.id(), unused -> new History());
                if (call.kind().isUse()) {
                    history.firstUseNanos =
                            Math.min(history.firstUseNanos, call.span().startNanos());
                } else if (call.kind() == BuildCall.Kind.LINK || call.kind() == BuildCall.Kind.PIPELINE) {
                    history.lastBuildNanos = call.span().startNanos();
                }
                Outcome outcome = outcomeOf(call, history, presents);
                requests.add(new Request(
                        call,
                        program,
                        new Build.Reason(
                                outcome,
                                call.kind().isUse(),
                                outcome == Outcome.RECOMPILED ? call.changedState() : List.of())));
            }
        }
        return requests;
    }

    /** For a first draw that compiled nothing. */
    Build.Reason reasonWithoutCompile() {
        return new Build.Reason(outcomeOf(call.origin()), reason.isUse(), List.of());
    }

    /**
     * A first draw's compile is blamed on a duplicate only if an earlier copy had drawn in that state by then, so that sharing would
     * have saved it; and on a rejected binary only if both fell in one frame.
     */
    private static Outcome outcomeOf(BuildCall call, History history, PresentCounts presents) {
        if (!call.kind().isFirstUse()) {
            return call.kind().isUse() ? Outcome.RECOMPILED : outcomeOf(call.origin());
        }
        if (call.origin() == BuildCall.Origin.DUPLICATE && history.firstUseNanos < history.lastBuildNanos) {
            return call.changedState().isEmpty() ? Outcome.DUPLICATE : Outcome.RECOMPILED;
        }
        return call.origin() == BuildCall.Origin.REJECTED_BINARY
                        && presents.between(
                                        call.span().pid(),
                                        history.lastBuildNanos,
                                        call.span().startNanos())
                                == 0
                ? Outcome.BINARY_REJECTED
                : Outcome.COMPILED_AT_DRAW;
    }

    private static Outcome outcomeOf(BuildCall.Origin origin) {
        return switch (origin) {
            case SOURCE, LAYER -> Outcome.COMPILED;
            case DUPLICATE -> Outcome.DUPLICATE;
            case CACHE -> Outcome.CACHE_HIT;
            case REJECTED_BINARY -> Outcome.BINARY_REJECTED;
        };
    }
}
