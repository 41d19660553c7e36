package dev.hotpass.analysis.select;

import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Tables;
import dev.hotpass.model.listing.ListedSample;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A filter's conditions on frames. Each function is judged once, even while the tables grow. */
final class FunctionRules {
    private final Filter filter;
    private final Tables tables;
    private final List<BitSet> focused = new ArrayList<>();
    private final BitSet ignored = new BitSet();
    private final BitSet hidden = new BitSet();
    private final BitSet opening = new BitSet();
    private int judgedCount;

    FunctionRules(Filter filter, Tables tables) {
        this.filter = filter;
        this.tables = tables;
        while (focused.size() < filter.focuses().size()) {
            focused.add(new BitSet());
        }
    }

    boolean hides(int function) {
        if (filter.hides().isEmpty()) {
            return false;
        }
        judgeNewFunctions();
        return hidden.get(function);
    }

    /** Whether a stack is shown from this function down. */
    boolean opens(int function) {
        judgeNewFunctions();
        return opening.get(function);
    }

    boolean keeps(ListedSample sample) {
        if (!filter.looksAtStacks()) {
            return true;
        }
        judgeNewFunctions();
        for (BitSet functions : focused) {
            if (!holdsAny(sample, functions)) {
                return false;
            }
        }
        return filter.ignores().isEmpty() || !holdsAny(sample, ignored);
    }

    BitSet droppedStacks(Recording recording) {
        BitSet dropped = new BitSet();
        if (filter.looksAtStacks()) {
            judgeNewFunctions();
            for (BitSet functions : focused) {
                BitSet unfocused = recording.stacksHolding(functions);
                unfocused.flip(0, recording.stacks().size());
                dropped.or(unfocused);
            }
            if (!ignored.isEmpty()) {
                dropped.or(recording.stacksHolding(ignored));
            }
        }
        return dropped;
    }

    private boolean holdsAny(ListedSample sample, BitSet functions) {
        for (int i = 0; i < sample.depth(); i++) {
            if (functions.get(tables.frames().get(sample.frame(i)).function())) {
                return true;
            }
        }
        return false;
    }

    private void judgeNewFunctions() {
        for (; judgedCount < tables.functions().size(); judgedCount++) {
            Function function = tables.functions().get(judgedCount);
            for (int i = 0; i < focused.size(); i++) {
                focused.get(i).set(judgedCount, filter.focuses().get(i).isFoundIn(function, tables));
            }
            ignored.set(judgedCount, matchesAny(filter.ignores(), function));
            hidden.set(judgedCount, matchesAny(filter.hides(), function));
            opening.set(judgedCount, matchesAny(filter.showFroms(), function));
        }
    }

    private boolean matchesAny(List<TextPattern> patterns, Function function) {
        for (TextPattern pattern : patterns) {
            if (pattern.isFoundIn(function, tables)) {
                return true;
            }
        }
        return false;
    }
}
