package dev.hotpass.analyzer.frames;

/**
 * Says that every lost frame is among the first ones, which may be a loading screen that warms its shaders up.
 *
 * @param lastIndex that of the last lost frame
 * @param mark the run's first mark, if that comes after them all; else empty
 */
public record LoadingFrames(int lastIndex, String mark) {}
