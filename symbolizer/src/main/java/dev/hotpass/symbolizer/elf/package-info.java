/**
 * Internal: the sections, segments and symbols of an ELF file.
 * May use {@code bytes}, {@code table} and {@code names}.
 */
@NullMarked
package dev.hotpass.symbolizer.elf;

import org.jspecify.annotations.NullMarked;
