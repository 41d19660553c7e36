/**
 * Writes the report page: its data, packed, beside its script and style.
 * Uses the analysis, the views and the other writers.
 */
@NullMarked
package dev.hotpass.analyzer.page;

import org.jspecify.annotations.NullMarked;
