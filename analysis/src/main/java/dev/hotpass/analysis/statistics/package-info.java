/**
 * Student's distribution.
 * Uses no other package.
 */
@NullMarked
package dev.hotpass.analysis.statistics;

import org.jspecify.annotations.NullMarked;
