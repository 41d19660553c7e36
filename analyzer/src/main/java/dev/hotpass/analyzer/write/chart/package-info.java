/**
 * Charts of passes, compiles and differences, drawn with JFreeChart.
 * May use {@code report}, {@code compile}, {@code model} and {@code text}.
 */
@NullMarked
package dev.hotpass.analyzer.write.chart;

import org.jspecify.annotations.NullMarked;
