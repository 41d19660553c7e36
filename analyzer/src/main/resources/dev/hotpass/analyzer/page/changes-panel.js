// What hotpass diff found. Its verdicts are about all that the report holds, so the selection does not narrow them.

import { NONE } from "./capture.js";
import { element } from "./dom.js";
import { nodesBelow } from "./node-amounts.js";
import { millis, weightText } from "./numbers.js";
import { outermostCallsOf } from "./outermost-calls.js";
import { frameSelection, NO_FOCUS, NO_SELECTION, shaderSelection } from "./state.js";
import { cutNote, described, MAX_ROWS, named, note, table } from "./table.js";

const [BEFORE, AFTER] = [0, 1];
const MAX_LISTED_FRAMES = 5;

/** Each list of changes, with its title, the word for one of its rows, and the field of the state that a row sets. */
const KINDS = [
  { id: "wholes", title: "As a whole", noun: "", field: "phase" },
  { id: "passes", title: "Pass", noun: "pass", field: "pass" },
  { id: "phases", title: "Phase", noun: "phase", field: "phase" },
  { id: "functions", title: "Function, by self time", noun: "self time", field: "fn" },
  { id: "totals", title: "Function, by total time", noun: "total time", field: "fn" },
];

function verdictCell(verdict) {
  return element("span", { className: verdict }, verdict);
}

function cutTable(id, heads, rows, noun, limit = MAX_ROWS) {
  return rows.length === 0
    ? []
    : [table(`changed-${id}`, heads, rows.slice(0, limit)), cutNote(rows.length, noun, limit)];
}

/** The side that is shown, unless the row is only on the other, as what vanished is. */
function sideToShow({ capture, series }, field, { id, before, after }) {
  const shown = series.label.startsWith("before") ? BEFORE : AFTER;
  if (field === "fn" && id !== NONE) {
    const isInFunction = nodesBelow(capture.nodes, outermostCallsOf(capture.outermost, id));
    return capture.series[shown].rows.nodes.some((node) => isInFunction[node]) ? shown : 1 - shown;
  }
  return [before, after][shown] > 0 ? shown : 1 - shown;
}

/** A row is about whole runs, so it ends any selection. One that is no phase, pass or function opens a table of its parts. */
function changeRow(scene, go, field, change, key, nameCell) {
  const { series, state } = scene;
  const isChosen = change.id !== NONE && change.id === state[field];
  const target =
    change.id === NONE
      ? { tab: field === "phase" && series.isTimed ? "compiles" : "passes" }
      : { [field]: isChosen ? NONE : change.id, view: state.view === "time" ? "down" : state.view };
  return {
    key,
    cells: [nameCell, weightText(series, change.before), weightText(series, change.after), verdictCell(change.verdict)],
    title: `${change.name}\n${change.change}`,
    isChosen,
    choose: () =>
      go({ ...NO_SELECTION, ...NO_FOCUS, phase: NONE, series: sideToShow(scene, field, change), q: "", ...target }),
  };
}

/** The rows of every kind that changed by more than noise. They come first, or they would be lost among the others. */
function foundTable(scene, go) {
  const found = KINDS.flatMap((kind) =>
    scene.capture.changes[kind.id].filter(({ hasChanged }) => hasChanged).map((change) => ({ ...kind, change })),
  );
  const rows = found
    .slice(0, MAX_ROWS)
    .map(({ noun, field, change }, key) =>
      changeRow(
        scene,
        go,
        field,
        change,
        key,
        described(element("span", { className: change.isRecovered ? "recovered" : "" }, change.name), [
          [change.isRecovered && "recovered", noun, change.change].filter(Boolean).join(", "),
        ]),
      ),
    );
  return [
    ...cutTable("found", ["Changed by more than noise", "before", "after", "verdict"], rows),
    cutNote(found.length, "changes"),
  ];
}

function remarkOn({ isRecovered, verdict, change }) {
  return [isRecovered && "recovered", verdict !== "same" && change].filter(Boolean).join(", ");
}

/** Every row that changed, and the others up to the usual limit. */
function kindTable(scene, go, { id, title, field }) {
  const changes = scene.capture.changes[id];
  const limit = Math.max(MAX_ROWS, changes.filter((change) => change.hasChanged).length);
  const rows = changes
    .slice(0, limit)
    .map((change, key) =>
      changeRow(scene, go, field, change, key, named(change.name, remarkOn(change), change.isRecovered)),
    );
  return [...cutTable(id, [title, "before", "after", "verdict"], rows, id, limit), cutNote(changes.length, id, limit)];
}

function stallRow({ capture }, go, stall, key) {
  const side = stall.after_frames.length === 0 ? BEFORE : AFTER;
  const indexes = side === BEFORE ? stall.before_frames : stall.after_frames;
  const frames = capture.series[stall.series]?.frames;
  const longest = frames?.list.find((frame) => frame.index === stall.frame);
  const listed = `${indexes.slice(0, MAX_LISTED_FRAMES).join(", ")}${indexes.length > MAX_LISTED_FRAMES ? ", …" : ""}`;
  return {
    key,
    cells: [
      described(stall.name, [`${indexes.length === 1 ? "frame" : "frames"} ${listed} ${capture.series[side].label}`]),
      ...[stall.before_longest_ns, stall.after_longest_ns].map((nanos) => (nanos === 0 ? "-" : millis(nanos))),
      verdictCell(stall.verdict),
    ],
    choose: longest && (() => go({ series: stall.series, ...frameSelection(frames, longest) })),
  };
}

function programRow({ capture }, go, program, key) {
  const shader = capture.series[program.series]?.shaders?.list.findIndex(({ name }) => name === program.name) ?? NONE;
  return {
    key,
    cells: [named(program.name), millis(program.before), millis(program.after), verdictCell(program.verdict)],
    choose: shader === NONE ? null : () => go({ series: program.series, ...shaderSelection(shader) }),
  };
}

export function changesPanel(scene, go) {
  const { changes, filters } = scene.capture;
  const extent = filters.length > 0 ? "All that the filters keep" : "Whole captures";
  const rowsOf = (list, rowOf) => list.map((entry, key) => rowOf(scene, go, entry, key));
  return [
    note(`${extent}, in ${scene.series.unitName}: the mean of a side's runs. “same” is within the noise.`),
    ...cutTable(
      "stalls",
      ["Stall, and its longest frame in ms", "before", "after", "verdict"],
      rowsOf(changes.stalls, stallRow),
      "stalls",
    ),
    ...cutTable(
      "programs",
      ["Program, in wall ms", "before", "after", "verdict"],
      rowsOf(changes.programs, programRow),
      "programs",
    ),
    ...foundTable(scene, go),
    ...changes.notes.map(note),
    ...KINDS.flatMap((kind) => kindTable(scene, go, kind)),
  ];
}
