/**
 * Source lines and inlined calls from DWARF 2 to 5; all but SourceFrame is internal.
 * May use {@code bytes}, {@code table} and {@code elf}.
 */
@NullMarked
package dev.hotpass.symbolizer.dwarf;

import org.jspecify.annotations.NullMarked;
