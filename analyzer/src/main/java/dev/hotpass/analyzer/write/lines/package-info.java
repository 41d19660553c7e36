/**
 * Prints matching lines as they are found, in grep's manner.
 * May use {@code search}, {@code model} and {@code text}.
 */
@NullMarked
package dev.hotpass.analyzer.write.lines;

import org.jspecify.annotations.NullMarked;
