// Finds the functions that a query matches: by name, by any label that the page shows for them, or by library.

import { functionLabel } from "flamegraph/labels.js";
import { matchersFor } from "flamegraph/pattern.js";
import { NONE } from "./capture.js";

/** The pass that begins at a node, or NONE. */
export function passBegunAt({ nodes, contexts }, node) {
  const own = contexts.passes[nodes.contexts[node]];
  return own === contexts.passes[nodes.contexts[nodes.parents[node]]] ? NONE : own;
}

/** A one for each function that matches. */
export function matchingFunctions(capture, query) {
  const { inName, inLibrary } = matchersFor(query);
  const libraryMatches = capture.libraries.map(inLibrary);
  const { names, shortNames, libraries, wholes } = capture.functions;
  // Only a pass model's brief label is no part of its name.
  const inLabel = (label) => inName(label) || (label.includes("PassModel<") && inName(functionLabel(label).brief));
  const marks = Uint8Array.from(
    names,
    (name, id) => libraryMatches[libraries[id]] || inName(name) || inLabel(shortNames[id]),
  );
  wholes.forEach((whole, id) => {
    marks[id] |= marks[whole];
  });
  const passMatches = capture.passes.map(({ name }) => inName(name));
  for (let node = 1, end = passMatches.includes(true) ? capture.nodes.count : 0; node < end; node++) {
    marks[capture.nodes.functions[node]] |= passMatches[passBegunAt(capture, node)] === true;
  }
  return marks;
}
