// The hottest functions, and the callers and callees of the chosen one.

import { heaviestFirst } from "./boxes.js";
import { libraryPath, NONE } from "./capture.js";

import {
  amountCells,
  amountHeads,
  cutNote,
  namedFunction,
  note,
  rankedKeys,
  scopeNote,
  selfAndTotalHeads,
  selfAndTotalRow,
  table,
} from "./table.js";

const MAX_NEIGHBOURS = 12;

function fullNameOf(capture, fn) {
  return `${capture.functions.names[fn]}\n${libraryPath(capture, fn)}`;
}

/** A library's "[unknown]" has a top box for each of its places, and those may share a neighbour. */
function neighboursOf(tree) {
  const sums = new Map();
  for (const { fn, samples, weight } of tree.childrenOf(tree.root).flatMap(tree.childrenOf)) {
    const sum = sums.get(fn) ?? { samples: 0, weight: 0 };
    sums.set(fn, { fn, samples: sum.samples + samples, weight: sum.weight + weight });
  }
  return heaviestFirst([...sums.values()]);
}

function neighboursTable(scene, go, id, title, tree) {
  const { capture, series, scope } = scene;
  const boxes = neighboursOf(tree);
  const rows = boxes.slice(0, MAX_NEIGHBOURS).map((box) => ({
    key: box.fn,
    cells: [namedFunction(capture, box.fn), ...amountCells(series, box, scope)],
    title: fullNameOf(capture, box.fn),
    weight: box.weight,
    choose: () => go({ fn: box.fn, zoom: "" }),
  }));
  return rows.length === 0
    ? []
    : [table(id, [title, ...amountHeads(series)], rows), cutNote(boxes.length, id, MAX_NEIGHBOURS)];
}

export function functionsPanel(scene, go) {
  const { capture, state, marks } = scene;
  const amounts = scene.functions();
  const functionTable = (functions) =>
    table(
      "functions",
      ["Function", ...selfAndTotalHeads(scene, go)],
      functions.map((fn) => ({
        ...selfAndTotalRow(scene, amounts, fn, scene.scope, namedFunction(capture, fn), fullNameOf(capture, fn)),
        isChosen: fn === state.fn,
        choose: () => go({ fn: fn === state.fn ? NONE : fn, zoom: "" }),
      })),
    );
  if (state.fn !== NONE) {
    return [
      scopeNote(scene),
      functionTable([state.fn]),
      ...neighboursTable(scene, go, "callers", "Called by", scene.callers()),
      ...neighboursTable(scene, go, "callees", "Calls", scene.callees()),
      note("Choose the function again, or press Esc, to list them all."),
    ];
  }
  // As in hotpass top, places are added up, unless the search is for some of them.
  const { wholes } = capture.functions;
  const listed = amounts.keys.filter((fn) =>
    marks ? marks[fn] && (wholes[fn] === fn || !marks[wholes[fn]]) : wholes[fn] === fn,
  );
  return listed.length === 0
    ? [note(marks ? `No function of ${scene.scope.name} matches the search.` : "This selection has no frames.")]
    : [
        scopeNote(scene),
        functionTable(rankedKeys(scene, amounts, listed, (fn) => fullNameOf(capture, fn))),
        cutNote(listed.length, "functions"),
      ];
}
