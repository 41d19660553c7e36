/**
 * Tells what changed between two sets of runs from noise.
 * Uses the analysis and its passes.
 */
@NullMarked
package dev.hotpass.analysis.diff;

import org.jspecify.annotations.NullMarked;
