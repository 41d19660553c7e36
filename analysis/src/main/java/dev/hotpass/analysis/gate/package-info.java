/**
 * The one gate.
 * Uses the doubts.
 */
@NullMarked
package dev.hotpass.analysis.gate;

import org.jspecify.annotations.NullMarked;
