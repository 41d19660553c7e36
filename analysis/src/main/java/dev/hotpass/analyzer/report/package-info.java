/**
 * The Java API's results for top, tree, info and diff.
 * Uses the model, and the results for compiles and frames.
 */
@NullMarked
package dev.hotpass.analyzer.report;

import org.jspecify.annotations.NullMarked;
