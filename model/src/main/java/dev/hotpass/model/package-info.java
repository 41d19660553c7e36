/**
 * What a recording is: tables of functions, frames, stacks, threads, samples and intervals.
 * Uses the Java API's values.
 */
@NullMarked
package dev.hotpass.model;

import org.jspecify.annotations.NullMarked;
