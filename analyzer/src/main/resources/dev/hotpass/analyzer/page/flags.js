// The selection as flags of the command line.

import { regexFor } from "flamegraph/pattern.js";
import { NONE } from "./capture.js";
import { amountsWithin } from "./tally.js";

/** More would make a command that nobody pastes. */
const MAX_FOCUSED_FUNCTIONS = 4;

/** The flag that keeps the function of just this name, quoted for a shell. */
export function focusFlag(name) {
  return `--focus '^${regexFor(name).replaceAll("'", "'\\''")}$'`;
}

/** Whether the selected samples that hold a marked function are just those of the kept contexts. */
function focusIsExact({ capture: { nodes }, series: { rows }, state, tally }, marks) {
  const holds = new Uint8Array(nodes.count);
  for (let node = 1; node < nodes.count; node++) {
    if (marks[nodes.wholes[node]] === 1) {
      holds.fill(1, node, nodes.ends[node]);
      node = nodes.ends[node] - 1;
    }
  }
  const { start, end, samples } = amountsWithin(rows, state.from, state.to);
  for (let row = start; row < end; row++) {
    const isSelected = samples[row] > 0 && (state.thread === NONE || rows.threads[row] === state.thread);
    if (isSelected && holds[rows.nodes[row]] !== tally.keptContexts[rows.contexts[row]]) {
      return false;
    }
  }
  return true;
}

/**
 * The --focus flags that keep just the chosen phase or pass, or null if none do. A cut-off stack may be in a pass without
 * holding its function; a comparison's names are shortened; and a second --focus would keep more, not less.
 */
export function focusFlags(scene) {
  const { capture } = scene;
  if (capture.changes || capture.filters.some(({ name }) => name === "--focus")) {
    return null;
  }
  const roots = scene.contextRoots();
  const names = new Set(Array.from(roots, (node) => capture.functions.names[capture.nodes.wholes[node]]));
  if (names.size === 0 || names.size > MAX_FOCUSED_FUNCTIONS || roots[0] === 0) {
    return null;
  }
  const marks = Uint8Array.from(capture.functions.names, (name) => names.has(name));
  return focusIsExact(scene, marks) ? [...names].map(focusFlag) : null;
}

/** How the captures were read, the report's own filters, and then the selection. Two flags of one kind would mean either. */
export function flagsOf({ capture, series, program, state }, focus) {
  const chosen = [capture.threads[state.thread]?.flag, program?.flag];
  const flags = [
    ...capture.readingFlags.map(({ text }) => text),
    ...capture.filters
      .filter(({ name }) => !chosen.some((flag) => flag?.startsWith(`${name} `)))
      .map(({ text }) => text),
    capture.series.length > 1 && !capture.changes && series.eventFlag,
    ...chosen,
    state.from !== NONE && `--time +${state.from / 1e6}ms,+${state.to / 1e6}ms`,
    ...(focus ?? []),
  ];
  return flags.filter(Boolean).join(" ");
}
