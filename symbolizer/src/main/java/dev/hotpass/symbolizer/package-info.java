/**
 * Binaries in, names and source lines out.
 * Knows nothing of profiles, and uses no other hotpass module.
 */
@NullMarked
package dev.hotpass.symbolizer;

import org.jspecify.annotations.NullMarked;
