// A late frame's critical path: each step's thread and callers, and then the programs that it built.

import { NONE, threadLabel } from "./capture.js";
import { element, swatches } from "./dom.js";
import { millis, percent } from "./numbers.js";
import { fillOfCause, striped } from "./palette.js";
import { compileSelection, frameSelection, NO_FOCUS, shaderSelection } from "./state.js";
import { described, named, note, table } from "./table.js";

const CERTAINTIES = {
  inferred: "Inferred (dashed): only timing shows it.",
  possible: "Possible (dotted): it may be compiling, or waiting for that, but the capture cannot show it.",
};

/** What a thread does in a step of each cause. */
const VERBS = {
  compile: "compiles",
  "suspected-compile": "seems to compile",
  "cache-load": "loads a cached binary",
  drawing: "draws",
  "other-work": "works",
  "other-wait": "waits",
  starved: "waits for a core",
};

export function causeCell(capture, cause, isPerhapsLost = false) {
  const fill = fillOfCause(capture, cause);
  return swatches([[capture.palette.causes[cause].label, isPerhapsLost ? striped(fill) : fill]])[0];
}

/** Without its process, if that is the frames' own. */
function threadName({ capture, series }, thread) {
  const { name, tid, process } = capture.threads[thread];
  const isOwnProcess = process !== "" && process === capture.threads[series.frames.thread].process;
  return isOwnProcess ? `${name} ${tid}` : threadLabel(capture, thread);
}

/** A row for each wait that leads to a step, and did not lead to the step before. */
function waitRows(scene, step, before, key) {
  const [chain, chainBefore] = [step, before].map((one) => (one ? [...one.waiters, one.thread] : []));
  const firstNew = chain.findIndex((thread, depth) => thread !== chainBefore[depth]);
  return step.waiters.flatMap((waiter, depth) => {
    const text = `${threadName(scene, waiter)} waits for ${threadName(scene, chain[depth + 1])}`;
    const cell = Object.assign(described(text, [], "waiting"), { style: `--depth: ${depth}` });
    return firstNew !== NONE && depth + 1 >= firstNew ? [{ key: `${key}-wait-${depth}`, cells: [cell, "", ""] }] : [];
  });
}

function doubtsAbout({ isInferred, isPossible }) {
  return [isInferred && "inferred", isPossible && "possible"].filter(Boolean);
}

function stepRow(scene, go, frame, step, key) {
  const { capture, series, asked: state } = scene;
  const doubts = doubtsAbout(step);
  const verb = VERBS[capture.palette.causes[step.cause].label];
  const head = element(
    "div",
    {},
    `${threadName(scene, step.thread)} `,
    ...swatches([[verb, fillOfCause(capture, step.cause)]]),
    ...doubts.map((doubt) => element("em", {}, doubt === "possible" ? "possible compile" : doubt)),
  );
  const isSelected = ({ thread, from, to }) => thread === state.thread && from === state.from && to === state.to;
  // A short step may recur from the frame's start to its end, and is not what choosing the frame chose.
  const isChosen = isSelected(step) && !isSelected(frame);
  const ofStep = { ...compileSelection(step), ...NO_FOCUS, phase: NONE, frame: frame.index };
  const { left, right } = state;
  const cell = described(
    head,
    [step.callers, step.isLeftOut && "The page's filter leaves out this thread's samples."],
    `step ${doubts.at(-1) ?? "certain"} ${step.waiters.length > 0 ? "awaited" : ""}`,
  );
  cell.style.setProperty("--depth", step.waiters.length);
  return {
    key,
    cells: [cell, millis(step.nanos), percent(step.nanos, frame.lengthNanos)],
    isChosen,
    choose: step.isLeftOut
      ? null
      : () => go({ ...(isChosen ? frameSelection(series.frames, frame) : ofStep), left, right }),
  };
}

function programsTable({ series }, go, frame) {
  const rows = frame.programs.map(({ id, name, outcome, nanos }, key) => {
    const shader = series.shaders?.list.findIndex((program) => program.id === id) ?? NONE;
    return {
      key,
      cells: [named(name, outcome), millis(nanos), percent(nanos, frame.lengthNanos)],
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
      ["Critical path, in order", "ms", "share"],
      frame.path.flatMap((step, key) => [
        ...waitRows(scene, step, frame.path[key - 1], key),
        stepRow(scene, go, frame, step, key),
      ]),
    ),
    sentences.length > 0 ? note(sentences.join(" ")) : "",
    programsTable(scene, go, frame),
  ];
}
