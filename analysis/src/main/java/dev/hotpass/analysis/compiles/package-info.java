/**
 * Lists compiles by time and by program, and the waits for them.
 * Uses the analysis, its frames, its passes and the gate.
 */
@NullMarked
package dev.hotpass.analysis.compiles;

import org.jspecify.annotations.NullMarked;
