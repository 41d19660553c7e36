package dev.hotpass.flamegraph;

/**
 * What a box stands for: a function or a thread.
 *
 * @param name the whole name; the graph shortens it for the label
 * @param library the file that holds the function, or empty
 * @param highlighted whether the frame stands out and counts towards the highlighted share
 */
public record FlameFrame(String name, String library, Layer layer, boolean highlighted) {}
