/**
 * A report as paragraphs, tables and data, and its spelling as text, Markdown, CSV and JSON.
 * May use {@code model} and {@code text}.
 */
@NullMarked
package dev.hotpass.analyzer.write.document;

import org.jspecify.annotations.NullMarked;
