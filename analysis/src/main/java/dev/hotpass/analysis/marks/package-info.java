/**
 * Compiles that were measured: slices that mark one, and calls that the probe logged.
 * Uses the rules, and the samples' order.
 */
@NullMarked
package dev.hotpass.analysis.marks;

import org.jspecify.annotations.NullMarked;
