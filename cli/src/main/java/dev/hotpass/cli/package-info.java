/**
 * The hotpass command: parses flags, calls the analyzer and sets the exit code.
 * No analysis lives here.
 */
@NullMarked
package dev.hotpass.cli;

import org.jspecify.annotations.NullMarked;
