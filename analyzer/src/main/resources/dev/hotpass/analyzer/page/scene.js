// Works out what a state shows. Each part is computed when a view first asks for it, and kept while its inputs last.

import { calleeTree } from "./boxes.js";
import { callerOrder, callerTree } from "./caller-tree.js";
import { NONE, seriesOf } from "./capture.js";
import { compilerPlace } from "./compiler-place.js";
import { callsOf, sumsByCall } from "./function-calls.js";
import { outermostMarked, samplesAt, sumOverNodes } from "./node-amounts.js";
import { outermostCallsOf } from "./outermost-calls.js";
import { withKnownRange } from "./pooling.js";
import { seriesOfProgram } from "./program-series.js";
import { remembering } from "./remembering.js";
import { matchingFunctions } from "./search.js";
import { ON_COMPILER } from "./state.js";
import { tallier } from "./tally.js";
import { chartRows } from "./time-layout.js";
import { byFunction, contextsIn } from "./totals.js";

/** Where the kept phase or pass begins. Stacks that were cut off below that point, on either side, are shown whole. */
function contextRoots(nodes, tally, other) {
  if (samplesAt(tally.self, 0) + samplesAt(other.self, 0) > 0) {
    return Int32Array.of(0);
  }
  const marked = outermostMarked(nodes, tally.below, other.below, nodes.contexts, tally.keptContexts);
  const groups = [];
  for (let top = 1, end = 0; top < nodes.count; top = nodes.ends[top]) {
    const start = end;
    while (marked[end] < nodes.ends[top]) {
      end++;
    }
    const inside = marked.subarray(start, end);
    const missesSome = ({ below }) => sumOverNodes(below, inside).samples < samplesAt(below, top);
    groups.push(missesSome(tally) || missesSome(other) ? [top] : [...inside]);
  }
  return Int32Array.from(groups.flat());
}

/** The nodes that the graph starts from. */
function graphRoots({ nodes, outermost }, tally, baseline, fn) {
  const isAll = tally.keptContexts[0] === 1;
  if (fn === NONE && isAll) {
    return Int32Array.of(0);
  }
  const other = baseline ?? tally;
  if (fn === NONE) {
    return contextRoots(nodes, tally, other);
  }
  return outermostCallsOf(outermost, fn).filter(
    (node) => samplesAt(tally.below, node) + samplesAt(other.below, node) > 0,
  );
}

/** Returns the function that gives the bottom-up graph: from every leaf, or from every call of a function. */
function callerTreeMaker(capture) {
  const leafOrder = remembering(() => callerOrder(capture, capture.leaves.nodes));
  const callOrder = remembering((fn) => {
    const { nodes, functions } = capture;
    const calls = callsOf({ ...nodes, functions: functions.wholes[fn] === fn ? nodes.wholes : nodes.functions }, fn);
    return { calls, order: callerOrder(capture, calls.nodes) };
  });
  return ({ below }, baseline, fn) => {
    const { calls, order } = fn === NONE ? { order: leafOrder() } : callOrder(fn);
    const byMember = (byLeaf) => (byLeaf && calls ? sumsByCall(calls, capture.leaves, byLeaf) : byLeaf);
    const [samples, weights, baselineWeights] = [below.samples, below.weights, baseline?.below.weights].map(byMember);
    return callerTree(capture, order, { samples, weights, baselineWeights });
  };
}

/** What shares are of: the chosen pass or phase, or else the selection. */
function scopeOf({ passes, phases }, state, tally) {
  const name =
    state.pass !== NONE
      ? `${passes[state.pass].work ? "" : "pass "}${passes[state.pass].name}`
      : state.phase !== NONE
        ? `phase ${phases[state.phase].name}`
        : "";
  return { ...sumOverNodes(tally.below, [0]), name: name || "the selection", isNarrowed: name !== "" };
}

export function sceneMaker(capture) {
  const { nodes } = capture;
  const tallyOf = remembering(tallier(capture));
  const baselineOf = capture.changes && remembering(tallier(capture));
  const compilerPlaceOf = remembering((tally) => compilerPlace(capture, tally));
  const chartOf = remembering((tally, series, thread, from, to) =>
    chartRows({ capture, tally, series, state: { thread, from, to } }),
  );
  const narrowedOf = remembering((series, program) => (program ? seriesOfProgram(series, program) : series));
  const keptOf = remembering((phase, pass) => contextsIn(capture, phase, pass));
  const marksOf = remembering((query) => (query ? matchingFunctions(capture, query) : null));
  const matchesOf = remembering(
    (tally, marks) => marks && outermostMarked(nodes, tally.below, tally.below, nodes.functions, marks),
  );
  const functionsOf = remembering((tally) => byFunction(capture, tally));
  const rootsOf = remembering((tally, baseline, fn) => graphRoots(capture, tally, baseline, fn));
  const calleesOf = remembering((tally, baseline, roots) => calleeTree(capture, roots, tally.below, baseline?.below));
  const callersOf = remembering(callerTreeMaker(capture));
  return (asked) => {
    const program = seriesOf(capture, asked).shaders?.list[asked.shader];
    const series = narrowedOf(seriesOf(capture, asked), program);
    const state = withKnownRange(series, asked);
    const kept = keptOf(state.phase, state.pass);
    const tally = tallyOf(series, state.thread, state.from, state.to, kept);
    // A thread or a range of one recording has no counterpart in the other, nor has one of several runs, or a phase that its
    // format tells less well.
    const hasCounterpart =
      capture.changes &&
      state.series < 2 &&
      state.thread === NONE &&
      state.from === NONE &&
      !program &&
      (kept[0] === 1 || !capture.changes.mixesFormats);
    const other = hasCounterpart && capture.series[1 - state.series];
    const baseline = other ? baselineOf(other, NONE, NONE, NONE, kept) : null;
    const marks = marksOf(state.q);
    const roots = () => rootsOf(tally, baseline, state.fn);
    const startsAtRoot = state.view === "time" || (state.view === "down" && state.fn === NONE && kept[0] === 1);
    const compiler = () => (startsAtRoot ? compilerPlaceOf(tally) : { row: 0, zoom: "" });
    return {
      capture,
      // They differ only where a long recording's samples are pooled.
      asked,
      state,
      compiler,
      zoom: state.zoom !== ON_COMPILER ? state.zoom : state.q ? "" : compiler().zoom,
      chart: () => chartOf(tally, series, state.thread, state.from, state.to),
      series,
      program,
      tally,
      scope: scopeOf(capture, state, tally),
      marks,
      roots,
      contextRoots: () => (state.fn === NONE ? roots() : graphRoots(capture, tally, baseline, NONE)),
      hasBaseline: baseline !== null,
      matches: () => matchesOf(tally, marks),
      functions: () => functionsOf(tally),
      callees: () => calleesOf(tally, baseline, roots()),
      callers: () => callersOf(tally, baseline, state.fn),
    };
  };
}
