/**
 * The Java API's patterns.
 * Uses the model.
 */
@NullMarked
package dev.hotpass.analyzer.text;

import org.jspecify.annotations.NullMarked;
