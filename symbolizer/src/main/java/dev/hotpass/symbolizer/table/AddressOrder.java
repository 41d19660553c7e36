package dev.hotpass.symbolizer.table;

/** Sorting and searching of unsigned 64-bit keys, without boxing. Internal. */
public final class AddressOrder {
    private AddressOrder() {}

    /** The indexes of the first {@code count} keys, by ascending key. Equal keys keep their order. */
    public static int[] sortedIndexes(long[] keys, int count) {
        int[] indexes = new int[count];
        for (int i = 0; i < count; i++) {
            indexes[i] = i;
        }
        mergeSort(keys, indexes, new int[count], 0, count);
        return indexes;
    }

    /** The last index in {@code [from, to)} whose key is at most {@code key}, or {@code from - 1}. */
    public static int floor(long[] sortedKeys, int from, int to, long key) {
        long biased = key + Long.MIN_VALUE;
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (sortedKeys[middle] + Long.MIN_VALUE <= biased) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low - 1;
    }

    public static boolean below(long left, long right) {
        return left + Long.MIN_VALUE < right + Long.MIN_VALUE;
    }

    private static void mergeSort(long[] keys, int[] indexes, int[] scratch, int from, int to) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        mergeSort(keys, indexes, scratch, from, middle);
        mergeSort(keys, indexes, scratch, middle, to);
        if (!below(keys[indexes[middle]], keys[indexes[middle - 1]])) {
            return;
        }
        System.arraycopy(indexes, from, scratch, from, middle - from);
        int left = from;
        int right = middle;
        for (int out = from; left < middle; out++) {
            boolean takeRight = right < to && below(keys[indexes[right]], keys[scratch[left]]);
            indexes[out] = takeRight ? indexes[right++] : scratch[left++];
        }
    }
}
