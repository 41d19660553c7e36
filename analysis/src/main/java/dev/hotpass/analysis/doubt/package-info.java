/**
 * Why a figure may be higher than it certainly is, as a value and in words.
 * Uses the model.
 */
@NullMarked
package dev.hotpass.analysis.doubt;

import org.jspecify.annotations.NullMarked;
