package dev.hotpass.analysis.path;

import dev.hotpass.model.Threads;
import java.util.AbstractList;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The threads that wait, each for the next, while a path is on another. A chain can be thousands long, so chains share
 * their beginnings, and the last threads are the quickest to get.
 */
public final class Waiters extends AbstractList<Integer> {
    /** The path is on its own thread. */
    public static final Waiters NONE = new Waiters(null, Threads.NONE);

    private final @Nullable Waiters outer;
    private final int innermost;
    private final int size;

    private Waiters(@Nullable Waiters outer, int innermost) {
        this.outer = outer;
        this.innermost = innermost;
        size = outer == null ? 0 : outer.size + 1;
    }

    Waiters and(int thread) {
        return new Waiters(this, thread);
    }

    /** The one that waits for the path's thread itself, or {@link Threads#NONE}. */
    public int innermost() {
        return innermost;
    }

    @Override
    public Integer get(int place) {
        Objects.checkIndex(place, size);
        Waiters link = this;
        while (link.size > place + 1) {
            link = Objects.requireNonNull(link.outer);
        }
        return link.innermost;
    }

    @Override
    public int size() {
        return size;
    }
}
