package dev.hotpass.analysis.diff;

import dev.hotpass.model.InternTable;
import dev.hotpass.model.sums.Tally;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.function.BiConsumer;

/** Weights by name and run, as a list of the entries that exist. */
final class RunTable {
    private final InternTable<String> names;
    private final IntArrayList nameIds = new IntArrayList();
    private final IntArrayList runIds = new IntArrayList();
    private final LongArrayList weights = new LongArrayList();

    /** @param names tables may share them */
    RunTable(InternTable<String> names) {
        this.names = names;
    }

    /** Runs come in order, and each gives a name once. */
    void add(int nameId, int run, long weight) {
        nameIds.add(nameId);
        runIds.add(run);
        weights.add(weight);
    }

    void add(Tally<String> amounts, int run) {
        for (String name : amounts.keys()) {
            add(names.intern(name), run, amounts.get(name).weight());
        }
    }

    /** Gives the visitor each name that has an entry, in order of arrival. */
    void forEachRow(Runs runs, BiConsumer<String, RunCounts> visitor) {
        int[] ends = new int[names.size() + 1];
        for (int entry = 0; entry < nameIds.size(); entry++) {
            ends[nameIds.getInt(entry) + 1]++;
        }
        for (int name = 1; name < ends.length; name++) {
            ends[name] += ends[name - 1];
        }
        // Each name's place moves from its start to its end as it is filled.
        int[] groupedRuns = new int[nameIds.size()];
        double[] groupedWeights = new double[nameIds.size()];
        for (int entry = 0; entry < nameIds.size(); entry++) {
            int place = ends[nameIds.getInt(entry)]++;
            groupedRuns[place] = runIds.getInt(entry);
            groupedWeights[place] = (double) weights.getLong(entry);
        }
        for (int name = 0, start = 0; name < names.size(); start = ends[name++]) {
            if (start < ends[name]) {
                visitor.accept(names.get(name), new RunCounts(runs, groupedRuns, groupedWeights, start, ends[name]));
            }
        }
    }
}
