/**
 * Reads simpleperf's protobuf trace, which Android Studio saves as {@code .trace}.
 * May use {@code read}, {@code model} and {@code text}.
 */
@NullMarked
package dev.hotpass.formats.simpleperf;

import org.jspecify.annotations.NullMarked;
