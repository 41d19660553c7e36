package dev.hotpass.symbolizer.dwarf;

import dev.hotpass.symbolizer.table.AddressOrder;
import dev.hotpass.symbolizer.table.RangeIndex;
import java.util.Arrays;
import java.util.List;

/** A unit's source lines by address. Rows come in sequences, and ascend by address within each. */
final class LineTable {
    static final LineTable EMPTY = new Builder().build(List.of());

    private record Sequence(int firstRow, int endRow) {}

    private final Builder rows;
    private final RangeIndex<Sequence> sequences;
    private final List<String> paths;

    private LineTable(Builder rows, List<String> paths) {
        this.rows = rows;
        this.sequences = rows.sequences.build();
        this.paths = paths;
    }

    SourceFrame locate(String function, long elfAddress) {
        Sequence sequence = sequences.first(elfAddress);
        if (sequence == null) {
            return new SourceFrame(function, "", 0);
        }
        int row = AddressOrder.floor(rows.addresses, sequence.firstRow() + 1, sequence.endRow(), elfAddress);
        return new SourceFrame(function, path(rows.files[row]), rows.lines[row]);
    }

    String path(long file) {
        return file >= 0 && file < paths.size() ? paths.get((int) file) : "";
    }

    static final class Builder {
        private final RangeIndex.Builder<Sequence> sequences = new RangeIndex.Builder<>();
        private long[] addresses = new long[64];
        private int[] files = new int[64];
        private int[] lines = new int[64];
        private int count;
        private int sequenceStart;

        void addRow(long elfAddress, int file, int line) {
            if (count == addresses.length) {
                addresses = Arrays.copyOf(addresses, count * 2);
                files = Arrays.copyOf(files, count * 2);
                lines = Arrays.copyOf(lines, count * 2);
            }
            addresses[count] = elfAddress;
            files[count] = file;
            lines[count++] = line;
        }

        void endSequence(long endAddress) {
            if (count > sequenceStart) {
                sequences.add(addresses[sequenceStart], endAddress, new Sequence(sequenceStart, count));
            }
            sequenceStart = count;
        }

        LineTable build(List<String> paths) {
            return new LineTable(this, paths);
        }
    }
}
