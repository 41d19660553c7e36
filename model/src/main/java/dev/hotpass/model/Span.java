package dev.hotpass.model;

import java.util.List;

/** Something that lasted from one time to another. */
public interface Span {
    long fromNanos();

    long toNanos();

    default long lengthNanos() {
        return toNanos() - fromNanos();
    }

    default long nanosWithin(long startNanos, long endNanos) {
        return Math.max(0, Math.min(toNanos(), endNanos) - Math.max(fromNanos(), startNanos));
    }

    /** Those that overlap a stretch of time. They must be in time order. */
    static <T extends Span> List<T> overlapping(List<T> spans, long fromNanos, long toNanos) {
        int first = firstEndingAfter(spans, fromNanos);
        int end = first;
        while (end < spans.size() && spans.get(end).fromNanos() < toNanos) {
            end++;
        }
        return spans.subList(first, end);
    }

    /** The place of the first span that ends after a time. They must be in time order. */
    static int firstEndingAfter(List<? extends Span> spans, long timeNanos) {
        int low = 0;
        for (int high = spans.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (spans.get(middle).toNanos() <= timeNanos) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
