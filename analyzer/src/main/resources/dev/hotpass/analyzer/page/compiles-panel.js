// The compiles that touch the selection, and the waits for them, longest first.

import { NONE, threadLabel } from "./capture.js";
import { element } from "./dom.js";
import { amountText, millis } from "./numbers.js";
import { compileSelection, touchesRange, waitSelection } from "./state.js";
import { cutNote, described, MAX_ROWS, note, table } from "./table.js";

function inSelection(spans, state) {
  return spans.filter((span) => (state.thread === NONE || span.thread === state.thread) && touchesRange(span, state));
}

/** Says how sure it is both of the worker and of the compile. */
export function waitText(capture, wait) {
  const suspected =
    !wait.isSuspected && wait.suspectedNanos > 0 ? ` (${millis(wait.suspectedNanos)} ms of it suspected)` : "";
  return `${wait.isInferred ? "Likely waited" : "Waited"} for a ${wait.isSuspected ? "suspected " : ""}compile on ${threadLabel(capture, wait.worker)}${suspected}`;
}

export function suggestedRule({ suggestedRule: lines }) {
  return lines.length === 0
    ? []
    : [
        note(
          "If the suspected compiles are compiles, save this rule and give it with --rules. It holds for this build of the driver alone.",
        ),
        element("pre", { id: "suggested-rule", tabIndex: 0 }, lines.join("\n")),
      ];
}

function waitsTable({ capture, series, state }, go) {
  const waits = inSelection(series.waits, state).sort((a, b) => b.stalledNanos - a.stalledNanos);
  const rows = waits.slice(0, MAX_ROWS).map((wait) => ({
    key: `${wait.thread}-${wait.from}`,
    cells: [
      described(
        threadLabel(capture, wait.thread),
        [
          waitText(capture, wait),
          `asked for by ${wait.caller}`,
          wait.pass && `hottest pass ${wait.pass}`,
          wait.isWorkerLeftOut && "The page's filter leaves out that thread's samples.",
        ],
        wait.isSuspected ? "uncertain" : "",
      ),
      millis(wait.from),
      millis(wait.stalledNanos),
    ],
    weight: wait.stalledNanos,
    choose: () => go(waitSelection(wait)),
  }));
  return rows.length === 0
    ? []
    : [table("waits", ["Waited for a compile", "start ms", "wait ms"], rows), cutNote(waits.length, "waits")];
}

export function compilesPanel(scene, go) {
  const { capture, series, asked, state } = scene;
  const compiles = inSelection(series.compiles, state).sort((a, b) => b.wallNanos - a.wallNanos);
  if (compiles.length === 0) {
    return [
      ...waitsTable(scene, go),
      note(
        series.isTimed ? "No compile is in this selection." : "Compiles are found by time, and this capture has none.",
      ),
    ];
  }
  const rows = compiles.slice(0, MAX_ROWS).map((compile) => {
    const thread = threadLabel(capture, compile.thread);
    return {
      key: `${compile.thread}-${compile.from}`,
      cells: [
        described(
          `${compile.isSuspected ? "suspected: " : ""}${compile.caller}`,
          [`${compile.compiler} on ${thread}${compile.programs}`],
          compile.isSuspected ? "uncertain" : "",
        ),
        millis(compile.from),
        millis(compile.wallNanos),
        compile.frames,
      ],
      title: `${compile.compiler} on ${thread}\n${compile.caller}\n${amountText(series, compile)}`,
      weight: compile.wallNanos,
      isChosen: compile.thread === asked.thread && compile.from === asked.from && compile.to === asked.to,
      choose: () => go(compileSelection(compile)),
    };
  });
  return [
    table("compiles", ["Asked for by", "start ms", "wall ms", "frames"], rows),
    cutNote(compiles.length, "compiles"),
    ...waitsTable(scene, go),
    ...(compiles.some(({ isSuspected }) => isSuspected) ? suggestedRule(series) : []),
  ];
}
