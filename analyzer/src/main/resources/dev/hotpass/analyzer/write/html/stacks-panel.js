// The distinct stacks that match the search, or else hold the chosen row, heaviest first.

import { amountAt, heaviest } from "./amounts.js";
import { NONE, stackOf } from "./capture.js";
import { element } from "./dom.js";
import { NO_FOCUS } from "./state.js";
import { amountCells, amountHeads, cutNote, named, note, table } from "./table.js";

const MAX_STACKS = 30;

function sampledStacksUnder({ capture, tally }, roots) {
  const { ends } = capture.nodes;
  const { samples } = tally.self;
  const leaves = [];
  for (const root of roots) {
    for (let node = Math.max(1, root); node < ends[root]; node++) {
      if (samples[node] > 0) {
        leaves.push(node);
      }
    }
  }
  return leaves;
}

function framesList({ capture, marks }, functions) {
  const list = element("ol", { className: "frames" });
  for (const fn of functions.toReversed()) {
    const name = capture.functions.shortNames[fn];
    list.append(element("li", { title: capture.functions.names[fn] }, marks?.[fn] ? element("mark", {}, name) : name));
  }
  return list;
}

export function stacksPanel(scene, go) {
  const { capture, series, state, tally } = scene;
  const leaves = sampledStacksUnder(scene, scene.matches() ?? scene.roots());
  if (leaves.length === 0) {
    return [note("No stack of this selection matches.")];
  }
  const rows = heaviest(leaves, tally.self.weights, MAX_STACKS).map((leaf) => {
    const functions = stackOf(capture.nodes, leaf);
    const [name, ...callers] = functions
      .slice(-3)
      .reverse()
      .map((fn) => capture.functions.shortNames[fn]);
    const zoom = functions.join(".");
    return {
      key: leaf,
      functions,
      cells: [
        named(name, callers.map((caller) => `← ${caller}`).join(" ")),
        ...amountCells(series, amountAt(tally.self, leaf), tally.whole),
      ],
      title: capture.functions.names[functions.at(-1)],
      weight: tally.self.weights[leaf],
      isChosen: zoom === state.zoom,
      choose: () => go(zoom === state.zoom ? { zoom: "" } : { ...NO_FOCUS, phase: NONE, view: "down", zoom }),
    };
  });
  const heads = [state.q ? "Matching stack" : "Stack", ...amountHeads(series)];
  const chosen = rows.find((row) => row.isChosen);
  return chosen
    ? [
        table("stacks", heads, [chosen]),
        framesList(scene, chosen.functions),
        note("Choose the stack again, or press Esc, to list them all."),
      ]
    : [table("stacks", heads, rows), cutNote(leaves.length, "stacks", MAX_STACKS)];
}
