package dev.hotpass.analyzer.report;

import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.Function;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import dev.hotpass.model.sums.Amounts;
import dev.hotpass.model.sums.SelfAndTotal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The hottest functions, libraries, threads or source lines. */
public record Top(Grouping grouping, Event event, Amount total, List<Row> rows) {
    /** The row of the samples that were recorded without frames, or whose frames are all hidden. */
    private static final String NO_FRAMES = "[no frames]";

    /** What a row stands for. */
    public enum Grouping {
        FUNCTION,
        LIBRARY,
        THREAD,
        LINE
    }

    /** Which amount ranks the rows. */
    public enum Order {
        SELF,
        TOTAL
    }

    /** @param detail a source line's function, or a thread's {@code pid/tid}; else empty */
    public record Row(String name, String library, String detail, Amount self, Amount total) {}

    public static Top of(Recording recording, Grouping grouping, Order order) {
        List<Row> rows = grouping == Grouping.THREAD ? threadRows(recording) : frameRows(recording, grouping);
        rows.sort((a, b) -> compare(a, b, order));
        return new Top(grouping, recording.event(), recording.total(), Collections.unmodifiableList(rows));
    }

    private static int compare(Row a, Row b, Order order) {
        int bySelf = Long.compare(b.self.weight(), a.self.weight());
        int byTotal = Long.compare(b.total.weight(), a.total.weight());
        int byWeight = (order == Order.SELF && bySelf != 0) || byTotal == 0 ? bySelf : byTotal;
        int byName = byWeight != 0 ? byWeight : a.name.compareTo(b.name);
        return byName != 0 ? byName : (a.library + a.detail).compareTo(b.library + b.detail);
    }

    private static List<Row> threadRows(Recording recording) {
        Amounts byThread = Amounts.byThread(recording);
        List<Row> rows = new ArrayList<>();
        for (int id = 0; id < byThread.size(); id++) {
            SampledThread thread = recording.threads().get(id);
            if (byThread.samples(id) > 0) {
                rows.add(new Row(thread.name(), "", thread.ids(), byThread.get(id), byThread.get(id)));
            }
        }
        return rows;
    }

    private static List<Row> frameRows(Recording recording, Grouping grouping) {
        Tables tables = recording.tables();
        InternTable<List<String>> keys = new InternTable<>();
        int[] keysByFrame = new int[tables.frames().size()];
        for (int frame = 0; frame < keysByFrame.length; frame++) {
            keysByFrame[frame] = keys.intern(keyOf(tables, frame, grouping));
        }
        Amounts byStack = Amounts.byStack(recording);
        SelfAndTotal amounts = SelfAndTotal.of(recording.stacks(), byStack, keysByFrame, keys.size());
        List<Row> rows = new ArrayList<>();
        Amount frameless = byStack.get(StackTable.EMPTY);
        if (frameless.samples() > 0) {
            rows.add(new Row(NO_FRAMES, "", "", frameless, frameless));
        }
        for (int id = 0; id < keys.size(); id++) {
            List<String> key = keys.get(id);
            if (amounts.total().samples(id) > 0) {
                rows.add(new Row(
                        key.get(0),
                        key.get(1),
                        key.get(2),
                        amounts.self().get(id),
                        amounts.total().get(id)));
            }
        }
        return rows;
    }

    /** A row's name, library and detail. */
    private static List<String> keyOf(Tables tables, int frame, Grouping grouping) {
        Function function = tables.functionOf(frame);
        Library library = tables.libraryOf(function);
        String line = tables.frames().get(frame).sourceLine();
        if (grouping == Grouping.LIBRARY) {
            return List.of(library.path().isEmpty() ? Function.UNKNOWN_NAME : library.fileName(), library.path(), "");
        } else if (grouping == Grouping.LINE) {
            return List.of(line.isEmpty() ? "??:0" : line, library.path(), function.name());
        }
        return List.of(function.name(), library.path(), "");
    }
}
