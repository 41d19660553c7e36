/**
 * Reads pprof profiles.
 * Uses {@code model}, {@code read} and {@code text}.
 */
@NullMarked
package dev.hotpass.analyzer.read.pprof;

import org.jspecify.annotations.NullMarked;
