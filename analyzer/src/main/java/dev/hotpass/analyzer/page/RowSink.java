package dev.hotpass.analyzer.page;

/** Takes samples, with the ids and times of {@link PageRows}. */
interface RowSink {
    void add(int stack, int thread, int context, boolean isOffCpu, long timeNanos, long weight, long count);
}
