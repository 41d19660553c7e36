/**
 * The library's front door: {@link dev.hotpass.analyzer.Capture}. The packages below are internal, but for the types it returns.
 * May use any of them.
 */
@NullMarked
package dev.hotpass.analyzer;

import org.jspecify.annotations.NullMarked;
