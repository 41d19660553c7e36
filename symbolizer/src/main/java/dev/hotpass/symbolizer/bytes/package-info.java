/**
 * Internal: bounds-checked reading of little-endian data that may be damaged.
 * Uses nothing else of the project.
 */
@NullMarked
package dev.hotpass.symbolizer.bytes;

import org.jspecify.annotations.NullMarked;
