package dev.hotpass.analysis.shaders;

import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analysis.rules.Situation;
import dev.hotpass.analyzer.compile.Shaders;
import dev.hotpass.analyzer.compile.Trigger;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.StackTable;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Chooses the advice that fits a situation, by the engines on its stacks. Thread-safe. */
public final class Advisor {
    /** A stall has hundreds of stacks, and they nearly all pass the same engine. */
    private static final int STACKS_LOOKED_AT = 16;

    private final Recording recording;
    private final CompilerRules rules;
    private final List<String> engines;
    private final Map<Integer, Integer> enginesByFunction = new ConcurrentHashMap<>();

    public Advisor(SampleContexts contexts) {
        recording = contexts.recording();
        rules = contexts.rules();
        engines = rules.engines();
    }

    /** What an outcome that the probe showed means for a stall. */
    public static Situation situationOf(Shaders.Outcome outcome) {
        return switch (outcome) {
            case COMPILED -> Situation.LINK;
            case COMPILED_AT_DRAW -> Situation.FIRST_DRAW;
            case RECOMPILED -> Situation.RECOMPILED;
            case DUPLICATE -> Situation.DUPLICATE;
            case CACHE_HIT -> Situation.CACHE_LOAD;
            case BINARY_REJECTED -> Situation.BINARY_REJECTED;
        };
    }

    public static Situation situationOf(Trigger trigger) {
        return switch (trigger) {
            case DRAW -> Situation.FIRST_DRAW;
            case LINK -> Situation.LINK;
            case UNKNOWN -> Situation.ANY;
        };
    }

    /** A whole sentence, or empty. The engine nearest to the app has the say, since the app cannot reach below it. */
    public String adviceFor(Situation situation, IntList rows) {
        BitSet seen = new BitSet();
        StackTable stacks = recording.stacks();
        for (int i = 0; i < rows.size(); i += 1 + rows.size() / STACKS_LOOKED_AT) {
            for (int node = recording.samples().stack(rows.getInt(i));
                    node != StackTable.EMPTY;
                    node = stacks.parent(node)) {
                seen.set(enginesByFunction.computeIfAbsent(
                                recording
                                        .tables()
                                        .frames()
                                        .get(stacks.frame(node))
                                        .function(),
                                this::engineOf)
                        + 1);
            }
        }
        seen.set(0);
        for (int place = seen.length() - 1; place >= 0; place = seen.previousSetBit(place - 1)) {
            String engine = place == 0 ? "" : engines.get(place - 1);
            String cure = rules.adviceFor(situation, engine);
            cure = cure.isEmpty() ? rules.adviceFor(Situation.ANY, engine) : cure;
            if (!cure.isEmpty()) {
                return situation.clause() + ": " + cure;
            }
        }
        return "";
    }

    private int engineOf(int id) {
        Function function = recording.tables().functions().get(id);
        return engines.indexOf(rules.engineOf(function, recording.tables().libraryOf(function)));
    }
}
