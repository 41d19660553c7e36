package dev.hotpass.analyzer.write.export;

import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.Recording;
import dev.hotpass.model.StackTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * One thread of a Gecko profile. Each has tables of its own.
 *
 * @param timesNanos of each sample, from the start of the capture
 * @param stacksBySample ids in {@code stacks}, whose frames are places in {@code functions}
 */
record GeckoTables(
        SampledThread thread,
        LongArrayList timesNanos,
        IntArrayList stacksBySample,
        StackTable stacks,
        IntArrayList functions) {

    /** Makes the tables of one thread after another. */
    static final class Maker {
        private final Recording recording;
        private final int[] functionsByFrame;

        /** The thread's number in the high half, and its own id in the low. Entries of earlier threads are void. */
        private final long[] ownIdsByStack;

        private final long[] ownIdsByFunction;
        private final IntArrayList unseenStacks = new IntArrayList();
        private long threadStamp;

        Maker(Recording recording) {
            this.recording = recording;
            functionsByFrame = recording.tables().functionsByFrame();
            ownIdsByStack = new long[recording.stacks().size()];
            ownIdsByFunction = new long[recording.tables().functions().size()];
        }

        /** @param rows the thread's samples, in time order */
        GeckoTables of(IntArrayList rows) {
            threadStamp += 1L << 32;
            GeckoTables own = new GeckoTables(
                    recording.threads().get(recording.threadOf(rows.topInt())),
                    new LongArrayList(rows.size()),
                    new IntArrayList(rows.size()),
                    new StackTable(),
                    new IntArrayList());
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.getInt(i);
                own.timesNanos.add(
                        recording.samples().timeNanos(row) - recording.facts().startNanos());
                own.stacksBySample.add(ownStack(recording.samples().stack(row), own));
            }
            return own;
        }

        private int ownStack(int stack, GeckoTables own) {
            int known = stack;
            while (known != StackTable.EMPTY && ownIdsByStack[known] < threadStamp) {
                unseenStacks.add(known);
                known = recording.stacks().parent(known);
            }
            int id = (int) ownIdsByStack[known];
            while (!unseenStacks.isEmpty()) {
                int unseen = unseenStacks.popInt();
                id = own.stacks.child(
                        id, ownFrame(functionsByFrame[recording.stacks().frame(unseen)], own));
                ownIdsByStack[unseen] = threadStamp | id;
            }
            return id;
        }

        private int ownFrame(int function, GeckoTables own) {
            if (ownIdsByFunction[function] < threadStamp) {
                ownIdsByFunction[function] = threadStamp | own.functions.size();
                own.functions.add(function);
            }
            return (int) ownIdsByFunction[function];
        }
    }
}
