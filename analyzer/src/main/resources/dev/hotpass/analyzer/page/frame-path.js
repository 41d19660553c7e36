// A late frame's critical path: each step's thread and callers, and then the programs that it built.

import { NONE, threadLabel } from "./capture.js";
import { element, swatches } from "./dom.js";
import { millis, percent } from "./numbers.js";
import { fillOfCause } from "./palette.js";
import { compileSelection, frameSelection, NO_FOCUS, shaderSelection } from "./state.js";
import { described, named, note, table } from "./table.js";

const CERTAINTIES = {
  inferred: "Inferred (dashed): only timing shows it.",
  possible: "Possible (dotted): it may be compiling, or waiting for that, but the capture cannot show it.",
};

export function causeCell(capture, cause) {
  return swatches([[capture.palette.causes[cause].label, fillOfCause(capture, cause)]])[0];
}

function doubtsAbout({ isInferred, isPossible }) {
  return [isInferred && "inferred", isPossible && "possible"].filter(Boolean);
}

function stepRow({ capture, series, state }, go, frame, step, key) {
  const doubts = doubtsAbout(step);
  const { name, tid, process } = capture.threads[step.thread];
  const isOwnProcess = process !== "" && process === capture.threads[series.frames.thread].process;
  const head = element(
    "div",
    {},
    step.isAwaited ? "waits for " : "",
    causeCell(capture, step.cause),
    `on ${isOwnProcess ? `${name} ${tid}` : threadLabel(capture, step.thread)}`,
    ...doubts.map((doubt) => element("em", {}, doubt === "possible" ? "possible compile" : doubt)),
  );
  const isSelected = ({ thread, from, to }) => thread === state.thread && from === state.from && to === state.to;
  // A short step may recur from the frame's start to its end, and is not what choosing the frame chose.
  const isChosen = isSelected(step) && !isSelected(frame);
  const ofStep = { ...compileSelection(step), ...NO_FOCUS, phase: NONE, frame: frame.index };
  const { left, right } = state;
  return {
    key,
    cells: [
      described(
        head,
        [step.callers, step.isLeftOut && "The page's filter leaves out this thread's samples."],
        `step ${doubts.at(-1) ?? "certain"} ${step.isAwaited ? "awaited" : ""}`,
      ),
      millis(step.nanos),
      percent(step.nanos, frame.lengthNanos),
    ],
    isChosen,
    choose: step.isLeftOut
      ? null
      : () => go({ ...(isChosen ? frameSelection(series.frames, frame) : ofStep), left, right }),
  };
}

function programsTable({ series }, go, frame) {
  const rows = frame.programs.map(({ id, name, nanos }, key) => {
    const shader = series.shaders?.list.findIndex((program) => program.id === id) ?? NONE;
    return {
      key,
      cells: [named(name, series.shaders?.list[shader]?.outcome), millis(nanos), percent(nanos, frame.lengthNanos)],
      weight: nanos,
      choose: shader === NONE ? null : () => go(shaderSelection(shader)),
    };
  });
  return rows.length === 0 ? "" : table("frame-programs", ["Program", "ms", "share"], rows);
}

export function pathTables(scene, go, frame) {
  const restNanos = frame.path.reduce((rest, step) => rest - step.nanos, frame.lengthNanos);
  const sentences = [
    ...[...new Set(frame.path.flatMap(doubtsAbout))].map((doubt) => CERTAINTIES[doubt]),
    restNanos >= 5000 && `Shorter steps took ${millis(restNanos)} ms.`,
  ].filter(Boolean);
  return [
    table(
      "path",
      ["Critical path", "ms", "share"],
      frame.path.map((step, key) => stepRow(scene, go, frame, step, key)),
    ),
    sentences.length > 0 ? note(sentences.join(" ")) : "",
    programsTable(scene, go, frame),
  ];
}
