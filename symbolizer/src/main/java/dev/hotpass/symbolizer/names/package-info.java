/**
 * Turns the names that compilers and obfuscators write back into those of the source.
 * Uses only its own subpackages.
 */
@NullMarked
package dev.hotpass.symbolizer.names;

import org.jspecify.annotations.NullMarked;
