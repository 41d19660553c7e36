/**
 * The seam to the symbolizer: gives unnamed frames their names.
 * Uses the model.
 */
@NullMarked
package dev.hotpass.formats.symbols;

import org.jspecify.annotations.NullMarked;
