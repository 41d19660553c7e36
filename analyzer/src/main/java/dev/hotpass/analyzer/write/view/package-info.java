/**
 * Words each kind of result as a document.
 * May use {@code write.document}, {@code report}, {@code compile}, {@code search}, {@code model} and {@code text}.
 */
@NullMarked
package dev.hotpass.analyzer.write.view;

import org.jspecify.annotations.NullMarked;
