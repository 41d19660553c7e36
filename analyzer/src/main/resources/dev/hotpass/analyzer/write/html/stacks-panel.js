// The distinct stacks that match the search, or else hold the chosen row, heaviest first.

import { amountAt, heaviest } from "./amounts.js";
import { NONE, stackOf } from "./capture.js";
import { element } from "./dom.js";
import { gathered, sampledLeaves } from "./node-amounts.js";
import { NO_FOCUS } from "./state.js";
import { amountCells, amountHeads, cutNote, named, note, table } from "./table.js";

const MAX_STACKS = 30;

function sampledStacksUnder({ capture: { leaves }, tally: { self } }, roots) {
  return [...roots].flatMap((root) => [
    ...sampledLeaves(leaves, self, self, leaves.starts[Math.max(1, root)], leaves.ends[root]),
  ]);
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
  const amounts = gathered(tally.self, leaves);
  const rows = heaviest([...leaves.keys()], amounts.weights, MAX_STACKS).map((place) => {
    const leaf = leaves[place];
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
        ...amountCells(series, amountAt(amounts, place), tally.whole),
      ],
      title: capture.functions.names[functions.at(-1)],
      weight: amounts.weights[place],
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
