// The boxes of a flame graph. A box stands for a set of nodes of one function, and finds its children only when it is
// drawn, so the work follows what is on the screen.

import { NONE } from "./capture.js";
import { newAmounts, sumOver } from "./tally.js";

/**
 * Merges nodes by function. Each of `members` is counted with the amount of the origin at the same index; the two
 * differ when a graph walks from leaves towards their callers.
 */
function merger(capture, amounts, baseline) {
  const { functions } = capture.nodes;
  const functionCount = capture.functions.names.length;
  const sums = newAmounts(functionCount);
  const baselineWeights = new Float64Array(functionCount);
  const places = new Int32Array(functionCount);
  return (members, origins) => {
    const seen = [];
    for (let i = 0; i < members.length; i++) {
      const fn = functions[members[i]];
      if (fn !== NONE) {
        if (places[fn]++ === 0) {
          seen.push(fn);
        }
        sums.samples[fn] += amounts.samples[origins[i]];
        sums.weights[fn] += amounts.weights[origins[i]];
        baselineWeights[fn] += baseline ? baseline.weights[origins[i]] : 0;
      }
    }
    seen.sort((a, b) => sums.weights[b] - sums.weights[a] || a - b);
    const sorted = { members: new Int32Array(members.length), origins: new Int32Array(members.length) };
    let end = 0;
    const boxes = seen.map((fn) => {
      const start = end;
      end += places[fn];
      places[fn] = start;
      const [samples, weight, baselineWeight] = [sums.samples[fn], sums.weights[fn], baselineWeights[fn]];
      return { fn, samples, weight, baselineWeight, sorted, start, end, children: null };
    });
    for (let i = 0; i < members.length; i++) {
      const fn = functions[members[i]];
      if (fn !== NONE) {
        sorted.members[places[fn]] = members[i];
        sorted.origins[places[fn]++] = origins[i];
      }
    }
    for (const fn of seen) {
      places[fn] = sums.samples[fn] = sums.weights[fn] = baselineWeights[fn] = 0;
    }
    return boxes.filter((box) => box.samples > 0);
  };
}

function boxTree(capture, roots, amounts, baseline, step) {
  const merge = merger(capture, amounts, baseline);
  const childrenOf = (box) => {
    const part = (column) => column.subarray(box.start, box.end);
    box.children ??= merge(...step(part(box.sorted.members), part(box.sorted.origins)));
    return box.children;
  };
  const root = {
    fn: NONE,
    ...sumOver(amounts, roots),
    baselineWeight: baseline ? sumOver(baseline, roots).weight : 0,
    sorted: { members: roots, origins: roots },
    start: 0,
    end: roots.length,
    children: roots.length === 1 && roots[0] === 0 ? null : merge(roots, roots),
  };
  return { root, childrenOf };
}

/** From the roots to what they call. `baseline` holds the amounts of the other side of a comparison, or is null. */
export function calleeTree(capture, roots, below, baseline) {
  const { ends } = capture.nodes;
  return boxTree(capture, roots, below, baseline, (members) => {
    const called = [];
    for (let i = 0; i < members.length; i++) {
      for (let child = members[i] + 1; child < ends[members[i]]; child = ends[child]) {
        if (below.samples[child] > 0 || (baseline && baseline.samples[child] > 0)) {
          called.push(child);
        }
      }
    }
    const nodes = Int32Array.from(called);
    return [nodes, nodes];
  });
}

/** From the roots to their callers. */
export function callerTree(capture, roots, amounts, baseline) {
  const { parents } = capture.nodes;
  return boxTree(capture, roots, amounts, baseline, (members, origins) => {
    const callers = new Int32Array(members.length);
    for (let i = 0; i < members.length; i++) {
      callers[i] = parents[members[i]];
    }
    return [callers, origins];
  });
}
