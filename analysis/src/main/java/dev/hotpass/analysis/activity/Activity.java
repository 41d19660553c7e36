package dev.hotpass.analysis.activity;

import dev.hotpass.model.Span;

/**
 * A span of one thread's time that is compiling, or may be. Samples and slices both make them.
 *
 * @param fromNanos where a sample begins it, one period before that sample, which stands for that time
 * @param doing for one that is not certain, what most of its uncertain samples were
 */
public record Activity(int thread, long fromNanos, long toNanos, Doing doing) implements Span {}
