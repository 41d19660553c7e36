/**
 * The Java API's options for names.
 * Uses the symbolizer's client for debuginfod.
 */
@NullMarked
package dev.hotpass.analyzer.symbols;

import org.jspecify.annotations.NullMarked;
