/**
 * Tells from paired runs which command is slower, on which files, and how cost grows with size.
 * Uses the comparison, the passes and the builds.
 */
@NullMarked
package dev.hotpass.analysis.bench;

import org.jspecify.annotations.NullMarked;
