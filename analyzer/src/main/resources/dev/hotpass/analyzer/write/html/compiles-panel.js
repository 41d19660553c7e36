// The compiles that touch the selection, longest first.

import { NONE } from "./capture.js";
import { amountText, millis } from "./numbers.js";
import { compileSelection } from "./state.js";
import { cutNote, MAX_ROWS, named, note, table } from "./table.js";

export function compilesPanel({ capture, series, state }, go) {
  const compiles = series.compiles
    .filter(({ thread }) => state.thread === NONE || thread === state.thread)
    .filter(({ from, to }) => state.from === NONE || (to >= state.from && from <= state.to))
    .sort((a, b) => b.wallNanos - a.wallNanos);
  if (compiles.length === 0) {
    return [
      note(
        series.isTimed ? "No compile is in this selection." : "Compiles are found by time, and this capture has none.",
      ),
    ];
  }
  const rows = compiles.slice(0, MAX_ROWS).map((compile) => {
    const thread = capture.threads[compile.thread].name;
    return {
      key: `${compile.thread}-${compile.from}`,
      cells: [
        named(compile.caller || compile.compiler, thread),
        millis(compile.from),
        millis(compile.wallNanos),
        compile.frames,
      ],
      title: `${compile.compiler} on ${thread}\n${compile.caller}\n${amountText(series, compile)}`,
      weight: compile.wallNanos,
      isChosen: compile.thread === state.thread && compile.from === state.from && compile.to === state.to,
      choose: () => go(compileSelection(compile)),
    };
  });
  return [
    table("compiles", ["Asked for by", "start ms", "wall ms", "frames"], rows),
    cutNote(compiles.length, "compiles"),
  ];
}
