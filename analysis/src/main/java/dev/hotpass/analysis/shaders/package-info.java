/**
 * Ties time to shader programs, and advises on how to avoid it.
 * Uses the activities and the paths.
 */
@NullMarked
package dev.hotpass.analysis.shaders;

import org.jspecify.annotations.NullMarked;
