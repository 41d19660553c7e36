package dev.hotpass.model;

import dev.hotpass.analyzer.model.SampledThread;

/** When a thread was first and last seen. That tells apart the threads which bore one id. */
final class ThreadLife {
    SampledThread thread = new SampledThread(SampledThread.NO_ID, SampledThread.NO_ID, "");
    long firstNanos = Long.MAX_VALUE;
    long lastNanos = SampleTable.NO_TIME;

    void cover(long timeNanos) {
        if (timeNanos != SampleTable.NO_TIME && timeNanos < SampleTable.AFTER_THE_END) {
            firstNanos = Math.min(firstNanos, timeNanos);
            lastNanos = Math.max(lastNanos, timeNanos);
        }
    }

    void cover(ThreadLife other) {
        cover(other.firstNanos);
        cover(other.lastNanos);
    }

    boolean wasSeen() {
        return lastNanos != SampleTable.NO_TIME;
    }
}
