// The distinct stacks that hold the chosen row and match the search, heaviest first.

import { amountAt } from "./amounts.js";
import { stackOf } from "./capture.js";
import { element } from "./dom.js";
import { belowBoth, gathered, heaviestLeaves } from "./node-amounts.js";

import { amountCells, amountHeads, cutNote, described, named, note, scopeNote, table } from "./table.js";

const MAX_STACKS = 30;

function framesList({ capture, marks }, functions) {
  const list = element("ol", { className: "frames" });
  for (const fn of functions.toReversed()) {
    const name = capture.functions.shortNames[fn];
    list.append(
      element(
        "li",
        { title: capture.functions.names[fn], className: capture.functions.recovered[fn] ? "recovered" : "" },
        marks?.[fn] ? element("mark", {}, name) : name,
      ),
    );
  }
  return list;
}

export function stacksPanel(scene, go) {
  const { capture, series, state, tally } = scene;
  const roots = scene.matches() ? belowBoth(capture.nodes, scene.roots(), scene.matches()) : scene.roots();
  const { count, nodes: leaves } = heaviestLeaves(capture.leaves, tally.self, roots, MAX_STACKS);
  if (count === 0) {
    return [note(`No stack of ${scene.scope.name} matches.`)];
  }
  const amounts = gathered(tally.self, leaves);
  const rows = leaves.map((leaf, place) => {
    const functions = stackOf(capture.nodes, leaf);
    const [name, ...callers] = functions
      .slice(-3)
      .reverse()
      .map((fn) => capture.functions.shortNames[fn]);
    const hit = functions.findLast((fn) => scene.marks?.[fn]);
    const label = named(
      name,
      callers.map((caller) => `← ${caller}`).join(" "),
      capture.functions.recovered[functions.at(-1)] === 1,
    );
    const isHitHidden = hit !== undefined && hit !== functions.at(-1);
    // The graph starts at the chosen function or pass, and so does the way to zoom in it.
    const root = scene.roots().findLast((node) => node <= leaf);
    const zoom = functions.slice(Math.max(0, capture.nodes.depths[root] - 1)).join(".");
    const isChosen = leaf === state.stack && zoom === state.zoom;
    return {
      key: leaf,
      functions,
      cells: [
        isHitHidden ? described(label, [`under ${capture.functions.shortNames[hit]}`]) : label,
        ...amountCells(series, amountAt(amounts, place), scene.scope),
      ],
      title: capture.functions.names[functions.at(-1)],
      weight: amounts.weights[place],
      isChosen,
      choose: () => go(isChosen ? { zoom: "" } : { view: "down", zoom, stack: leaf }),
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
    : [scopeNote(scene), table("stacks", heads, rows), cutNote(count, "stacks", MAX_STACKS)];
}
