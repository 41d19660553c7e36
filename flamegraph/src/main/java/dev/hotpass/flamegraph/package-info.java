/**
 * A weighted tree in, an SVG flame graph out.
 * Knows nothing of perf, and uses no other hotpass module.
 */
@NullMarked
package dev.hotpass.flamegraph;

import org.jspecify.annotations.NullMarked;
