/**
 * Reads the probe's log: presents, and the calls that built each program or pipeline.
 * May use the input package.
 */
@NullMarked
package dev.hotpass.formats.probe;

import org.jspecify.annotations.NullMarked;
