// A series narrowed to one shader program, as --shader narrows it.

import { firstRowFrom, someRows } from "./capture.js";

/** A span holds its thread's samples from after its start to its end. */
function rowsInSpans(rows, spans) {
  const kept = [];
  for (const { thread, from, to } of spans) {
    for (let row = firstRowFrom(rows.timesNanos, from + 1); rows.timesNanos[row] <= to; row++) {
      if (rows.threads[row] === thread) {
        kept.push(row);
      }
    }
  }
  return Int32Array.from(kept).sort();
}

export function seriesOfProgram(series, { spans }) {
  const overlaps = (thread, { from, to }) =>
    spans.some((span) => span.thread === thread && span.from < to && span.to >= from);
  return {
    ...series,
    rows: someRows(series.rows, rowsInSpans(series.rows, spans)),
    compiles: series.compiles.filter((compile) => overlaps(compile.thread, compile)),
    waits: series.waits.filter((wait) => overlaps(wait.thread, wait) || overlaps(wait.worker, wait)),
  };
}
