// Finds the functions that a query matches, by name or library, as --focus does. Case counts once it has a capital.

/** Matches as a regular expression, if it is one, and as plain text, so that a pasted signature finds itself. */
function patternOf(query) {
  const flags = query === query.toLowerCase() ? "i" : "";
  const literal = query.replace(/[^\w\s]/g, "\\$&");
  try {
    return new RegExp(`${new RegExp(query).source}|${literal}`, flags);
  } catch {
    return new RegExp(literal, flags);
  }
}

/** A one for each function that matches. */
export function matchingFunctions(capture, query) {
  const pattern = patternOf(query);
  const inLibrary = capture.libraries.map((path) => pattern.test(path));
  const { names, libraries } = capture.functions;
  return Uint8Array.from(names, (name, id) => (inLibrary[libraries[id]] || pattern.test(name) ? 1 : 0));
}
