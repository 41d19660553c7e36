/**
 * Addresses to names: symbol tables, and the text files that list them.
 * May use {@code bytes} and {@code names}.
 */
@NullMarked
package dev.hotpass.symbolizer.table;

import org.jspecify.annotations.NullMarked;
