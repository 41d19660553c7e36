/**
 * Names, numbers and advice as text.
 * Uses the model.
 */
@NullMarked
package dev.hotpass.model.text;

import org.jspecify.annotations.NullMarked;
