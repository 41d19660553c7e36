// Finds the functions that a query matches: by name, by the shorter name that the page shows, or by library.

import { matchersFor } from "flamegraph/pattern.js";

/** A one for each function that matches. */
export function matchingFunctions(capture, query) {
  const { inName, inLibrary } = matchersFor(query);
  const libraryMatches = capture.libraries.map(inLibrary);
  const { names, shortNames, libraries } = capture.functions;
  return Uint8Array.from(names, (name, id) => libraryMatches[libraries[id]] || inName(name) || inName(shortNames[id]));
}
