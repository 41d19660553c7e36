/**
 * Registers and raw stack bytes to return addresses, by DWARF call frame information.
 * May use {@code bytes}, {@code table} and {@code elf}.
 */
@NullMarked
package dev.hotpass.symbolizer.unwind;

import org.jspecify.annotations.NullMarked;
