package dev.hotpass.model;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Work that runs on a thread of its own, beside the caller's. A pool's classes would add to every run's start-up. */
public final class SideTask<T> implements Supplier<T> {
    private final FutureTask<T> task;

    public SideTask(Callable<T> work) {
        task = new FutureTask<>(work);
        Thread thread = new Thread(task, "hotpass-side");
        thread.setDaemon(true);
        thread.start();
    }

    /**
     * Gives each index below a count to a worker: the first half on the caller's thread, and the second on another.
     *
     * @param workers makes one for each half, so a worker need not be thread-safe
     */
    public static void inHalves(int count, Supplier<IntConsumer> workers) {
        IntConsumer first = workers.get();
        IntConsumer second = workers.get();
        SideTask<Integer> side = new SideTask<>(() -> {
            IntStream.range(count / 2, count).forEach(second);
            return count;
        });
        IntStream.range(0, count / 2).forEach(first);
        side.get();
    }

    /** Waits for the result, or throws what the work threw. */
    @Override
    public T get() {
        try {
            return task.get();
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
