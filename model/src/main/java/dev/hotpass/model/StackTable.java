package dev.hotpass.model;

import dev.hotpass.analyzer.model.InputException;
import java.util.Arrays;

/**
 * Call stacks as a prefix tree. A parent's id is below its children's, so one forward loop visits callers first.
 *
 * <p>Most nodes are made right after their parent, as the unshared end of a new stack. Such a child is found at
 * {@code parent + 1}, in the same cache line, and never enters the hash table.
 */
public final class StackTable {
    /** The stack with no frames, and the parent of every outermost frame. */
    public static final int EMPTY = 0;

    /** simpleperf's joined chains reach a few thousand frames, and a runaway recursion some tens of thousands. */
    public static final int MAX_DEPTH = 1 << 20;

    private static final int MAX_NODES = 1 << 29;

    /** Parent in the high half, frame in the low half. Unused entries are never compared. */
    private long[] links = new long[1 << 10];

    private int[] slots = new int[1 << 10];
    private int size = 1;
    private int hashedCount;

    public int size() {
        return size;
    }

    public int parent(int stack) {
        return (int) (links[stack] >>> 32);
    }

    /** The innermost frame of a stack other than {@link #EMPTY}. */
    public int frame(int stack) {
        return (int) links[stack];
    }

    /** Interns {@code framesLeafFirst[from, to)}. */
    public int intern(int[] framesLeafFirst, int from, int to) {
        int stack = EMPTY;
        for (int i = to - 1; i >= from; i--) {
            stack = child(stack, framesLeafFirst[i]);
        }
        return stack;
    }

    /** Interns the stack that {@code parent} becomes by calling {@code frame}. */
    public int child(int parent, int frame) {
        long link = (long) parent << 32 | frame;
        int next = parent + 1;
        if (next == size) {
            return append(link);
        }
        return links[next] == link ? next : hashedChild(link);
    }

    /** Adds a child that is known to be new, without hashing. A table built this way must not use {@link #child}. */
    public int newChild(int parent, int frame) {
        return append(((long) parent << 32) | frame);
    }

    /** Each stack's place in a depth-first walk, in which the stacks below one form a range. */
    public int[] preorderPlaces() {
        int[] descendants = new int[size];
        for (int stack = size - 1; stack > 0; stack--) {
            descendants[parent(stack)] += descendants[stack] + 1;
        }
        int[] places = new int[size];
        int[] placed = new int[size];
        for (int stack = 1; stack < size; stack++) {
            places[stack] = places[parent(stack)] + 1 + placed[parent(stack)];
            placed[parent(stack)] += descendants[stack] + 1;
        }
        return places;
    }

    /** The nearest common ancestor. A parent's id is below its children's, so the greater id is never it. */
    public int shared(int a, int b) {
        while (a != b) {
            if (a > b) {
                a = parent(a);
            } else {
                b = parent(b);
            }
        }
        return a;
    }

    /** One that can grow apart from this. */
    public StackTable copy() {
        StackTable copy = new StackTable();
        copy.links = links.clone();
        copy.slots = slots.clone();
        copy.size = size;
        copy.hashedCount = hashedCount;
        return copy;
    }

    public int depth(int stack) {
        int depth = 0;
        for (int node = stack; node != EMPTY; node = parent(node)) {
            depth++;
        }
        return depth;
    }

    public int[] framesLeafFirst(int stack) {
        int[] frames = new int[depth(stack)];
        for (int node = stack, i = 0; node != EMPTY; node = parent(node)) {
            frames[i++] = frame(node);
        }
        return frames;
    }

    private int hashedChild(long link) {
        int slot = slotOf(link);
        if (slots[slot] != EMPTY) {
            return slots[slot];
        }
        int stack = append(link);
        slots[slot] = stack;
        if (++hashedCount > slots.length / 2) {
            rehash();
        }
        return stack;
    }

    private int slotOf(long link) {
        int mask = slots.length - 1;
        long mixed = link * 0x9E3779B97F4A7C15L;
        int slot = (int) (((mixed ^ mixed >>> 32) * 0x9E3779B97F4A7C15L) >>> 32) & mask;
        while (slots[slot] != EMPTY && links[slots[slot]] != link) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void rehash() {
        slots = new int[slots.length * 4];
        for (int stack = 1; stack < size; stack++) {
            if (parent(stack) + 1 != stack) {
                slots[slotOf(links[stack])] = stack;
            }
        }
    }

    private int append(long link) {
        if (size == links.length) {
            if (size == MAX_NODES) {
                throw new InputException(
                        "the distinct stacks hold more than 536,870,912 frames. Read fewer captures at once.");
            }
            links = Arrays.copyOf(links, size * 2);
        }
        links[size] = link;
        return size++;
    }
}
