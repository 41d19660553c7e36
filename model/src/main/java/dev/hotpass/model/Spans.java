package dev.hotpass.model;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/** Stretches of time in order, none touching another. Immutable. */
public final class Spans {
    public static final Spans NONE = new Builder().build();

    private final long[] startsNanos;
    private final long[] endsNanos;

    /** The length of all the spans before each. */
    private final long[] sumsNanos;

    private Spans(long[] startsNanos, long[] endsNanos) {
        this.startsNanos = startsNanos;
        this.endsNanos = endsNanos;
        sumsNanos = new long[startsNanos.length + 1];
        for (int i = 0; i < startsNanos.length; i++) {
            sumsNanos[i + 1] = sumsNanos[i] + endsNanos[i] - startsNanos[i];
        }
    }

    /** Takes spans in any order, and joins those that overlap. */
    public static final class Builder {
        private final LongArrayList starts = new LongArrayList();
        private final LongArrayList ends = new LongArrayList();
        private boolean isInOrder = true;

        public Builder add(long fromNanos, long toNanos) {
            int last = ends.size() - 1;
            if (toNanos > fromNanos && last >= 0 && fromNanos == ends.getLong(last)) {
                ends.set(last, toNanos);
            } else if (toNanos > fromNanos) {
                isInOrder &= last < 0 || fromNanos > ends.getLong(last);
                starts.add(fromNanos);
                ends.add(toNanos);
            }
            return this;
        }

        /** Adds the part of the given spans that lies between two times. */
        public Builder addWithin(Spans spans, long fromNanos, long toNanos) {
            for (int i = spans.firstEndingAfter(fromNanos); i < spans.size() && spans.startNanos(i) < toNanos; i++) {
                add(Math.max(fromNanos, spans.startNanos(i)), Math.min(toNanos, spans.endNanos(i)));
            }
            return this;
        }

        public Builder addAll(Spans spans) {
            return addWithin(spans, Long.MIN_VALUE, Long.MAX_VALUE);
        }

        public Spans build() {
            long[] from = starts.toLongArray();
            long[] to = ends.toLongArray();
            if (isInOrder) {
                return new Spans(from, to);
            }
            // A union does not depend on which start goes with which end, so each column is sorted alone.
            Arrays.sort(from);
            Arrays.sort(to);
            int count = 0;
            for (int i = 0; i < from.length; i++) {
                if (count == 0 || from[i] > to[count - 1]) {
                    from[count++] = from[i];
                }
                to[count - 1] = to[i];
            }
            return new Spans(Arrays.copyOf(from, count), Arrays.copyOf(to, count));
        }
    }

    public int size() {
        return startsNanos.length;
    }

    public long startNanos(int index) {
        return startsNanos[index];
    }

    public long endNanos(int index) {
        return endsNanos[index];
    }

    public long lengthNanos(int index) {
        return endsNanos[index] - startsNanos[index];
    }

    public long totalNanos() {
        return sumsNanos[size()];
    }

    /** {@link #size} if there is none. */
    public int firstEndingAfter(long timeNanos) {
        int found = Arrays.binarySearch(endsNanos, timeNanos);
        return found >= 0 ? found + 1 : -found - 1;
    }

    public long nanosWithin(long fromNanos, long toNanos) {
        if (toNanos <= fromNanos) {
            return 0;
        }
        int first = firstEndingAfter(fromNanos);
        // Most stretches are short, and need no second search.
        int last = first == size() || endsNanos[first] > toNanos ? first : firstEndingAfter(toNanos);
        return nanosBefore(toNanos, last) - nanosBefore(fromNanos, first);
    }

    /** The parts of these spans that lie in none of the others. */
    public Spans without(Spans others) {
        Builder rest = new Builder();
        for (int i = 0; i < size(); i++) {
            long fromNanos = startsNanos[i];
            for (int cut = others.firstEndingAfter(fromNanos);
                    cut < others.size() && others.startNanos(cut) < endsNanos[i];
                    cut++) {
                rest.add(fromNanos, others.startNanos(cut));
                fromNanos = others.endNanos(cut);
            }
            rest.add(fromNanos, endsNanos[i]);
        }
        return rest.build();
    }

    /** How much of these spans lies in the others. */
    public long nanosWithin(Spans others) {
        long nanos = 0;
        for (int i = 0; i < others.size(); i++) {
            nanos += nanosWithin(others.startNanos(i), others.endNanos(i));
        }
        return nanos;
    }

    /** The longest part of one span between two times. */
    public long longestNanosWithin(long fromNanos, long toNanos) {
        long longest = 0;
        for (int i = firstEndingAfter(fromNanos); i < size() && startsNanos[i] < toNanos; i++) {
            longest = Math.max(longest, Math.min(toNanos, endsNanos[i]) - Math.max(fromNanos, startsNanos[i]));
        }
        return longest;
    }

    /** @param next the first span that ends after the time */
    private long nanosBefore(long timeNanos, int next) {
        return sumsNanos[next] + (next < size() && timeNanos > startsNanos[next] ? timeNanos - startsNanos[next] : 0);
    }
}
