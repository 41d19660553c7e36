// Finds the compiler's frames in the top-down graph, where they often lie dozens of rows down, or are a sliver wide.

import { heaviest } from "./amounts.js";
import { stackOf } from "./capture.js";
import { belowBoth, gathered, outermostMarked, sumOverNodes, weightAt } from "./node-amounts.js";

/** With less of the graph's width, a compiler's boxes have no labels. */
const MIN_SHARE_IN_SIGHT = 0.2;

/** The nodes at which stacks enter a compiler's own code, or if that has no colour of its own, a compile. */
function compilerEntries({ nodes, functions, palette }, { below, keptContexts }) {
  const isCompilers = Uint8Array.from(functions.layers, (layer) => layer === palette.compilerLayer);
  const inCompile = new Uint8Array(keptContexts.length).fill(1, 1);
  const compiles = outermostMarked(nodes, below, below, nodes.contexts, inCompile);
  const own = belowBoth(nodes, compiles, outermostMarked(nodes, below, below, nodes.functions, isCompilers));
  return own.length > 0 ? own : compiles;
}

/** The `row` of the heaviest entry, and the least `zoom` that makes the compiler wide enough to read. Both may be nil. */
export function compilerPlace(capture, tally) {
  const { nodes } = capture;
  const entries = compilerEntries(capture, tally);
  const [first] = heaviest([...entries.keys()], gathered(tally.below, entries).weights, 1);
  let top = entries[first] ?? 0;
  const row = nodes.depths[top];
  for (let node = top; node !== 0; ) {
    node = nodes.parents[node];
    const { weight } = sumOverNodes(tally.below, belowBoth(nodes, [node], entries));
    top = weight >= MIN_SHARE_IN_SIGHT * weightAt(tally.below, node) ? node : top;
  }
  return { row, zoom: stackOf(nodes, top).join(".") };
}
