package dev.hotpass.symbolizer.dwarf;

/**
 * A place in the source.
 *
 * @param function its name, or "" when unknown
 * @param file its path as the compiler saw it, or "" when unknown
 * @param line from 1; 0 when unknown, or when the compiler tied the code to no line
 */
public record SourceFrame(String function, String file, int line) {}
