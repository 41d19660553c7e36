/**
 * Applies a filter: selects samples by thread, time, event and stack, and hides frames.
 * Uses the model.
 */
@NullMarked
package dev.hotpass.analysis.select;

import org.jspecify.annotations.NullMarked;
