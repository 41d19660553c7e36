/**
 * The Java API's values: amounts, events, threads, libraries and a capture's facts.
 * Uses the facts of a run.
 */
@NullMarked
package dev.hotpass.analyzer.model;

import org.jspecify.annotations.NullMarked;
