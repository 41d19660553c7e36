/**
 * The Java API's filters.
 * Uses the model.
 */
@NullMarked
package dev.hotpass.analyzer.transform;

import org.jspecify.annotations.NullMarked;
