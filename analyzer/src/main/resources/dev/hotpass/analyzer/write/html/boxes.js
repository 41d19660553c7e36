// The boxes of a flame graph. A box stands for a set of nodes of one function, and finds its children only when it is
// drawn, so the work follows what is on the screen.

import { newAmounts, sumOver } from "./amounts.js";
import { NONE } from "./capture.js";

/**
 * Returns a function that merges `count` nodes by function, into boxes that each own a range of `sorted` from `start`
 * on. A member counts with the amount of its origin; the two differ when a graph walks from leaves to their callers.
 */
function merger(capture, { samples, weights }, baseline) {
  const { functions } = capture.nodes;
  // Indexed by function plus one, so that a stack which has ended needs no case of its own.
  const slotCount = capture.functions.names.length + 1;
  const { samples: sampleSums, weights: weightSums } = newAmounts(slotCount);
  const baselineSums = new Float64Array(slotCount);
  const places = new Int32Array(slotCount);
  return (members, origins, count, sorted, start) => {
    const seen = [];
    for (let i = 0; i < count; i++) {
      const slot = functions[members[i]] + 1;
      if (places[slot]++ === 0) {
        seen.push(slot);
      }
      sampleSums[slot] += samples[origins[i]];
      weightSums[slot] += weights[origins[i]];
      if (baseline) {
        baselineSums[slot] += baseline.weights[origins[i]];
      }
    }
    seen.sort((a, b) => weightSums[b] - weightSums[a] || a - b);
    const boxes = [];
    let end = start;
    for (const slot of seen) {
      const box = {
        fn: slot - 1,
        node: 0,
        samples: sampleSums[slot],
        weight: weightSums[slot],
        baselineWeight: baselineSums[slot],
        sorted,
        start: end,
        end: end + places[slot],
        children: null,
      };
      places[slot] = end;
      end = box.end;
      boxes.push(box);
    }
    const { members: sortedMembers, origins: sortedOrigins } = sorted;
    for (let i = 0; i < count; i++) {
      const place = places[functions[members[i]] + 1]++;
      sortedMembers[place] = members[i];
      sortedOrigins[place] = origins[i];
    }
    for (const box of boxes) {
      box.node = sortedMembers[box.start];
      places[box.fn + 1] = sampleSums[box.fn + 1] = weightSums[box.fn + 1] = baselineSums[box.fn + 1] = 0;
    }
    return boxes.filter((box) => box.fn !== NONE && box.samples > 0);
  };
}

function boxTree(roots, amounts, baseline, topBoxes, findChildren) {
  const baselineWeight = baseline ? sumOver(baseline, roots).weight : 0;
  return {
    root: { fn: NONE, node: 0, ...sumOver(amounts, roots), baselineWeight, children: topBoxes },
    childrenOf: (box) => {
      box.children ??= findChildren(box);
      return box.children;
    },
  };
}

/** From the roots to what they call. `baseline` holds the amounts of the other side of a comparison, if there is one. */
export function calleeTree(capture, roots, below, baseline) {
  const { ends } = capture.nodes;
  const merge = merger(capture, below, baseline);
  const merged = (nodes) => {
    const members = new Int32Array(nodes.length);
    return merge(nodes, nodes, nodes.length, { members, origins: members }, 0);
  };
  const calleesOf = ({ sorted, start, end }) => {
    const called = [];
    for (let i = start; i < end; i++) {
      for (let child = sorted.members[i] + 1; child < ends[sorted.members[i]]; child = ends[child]) {
        if (below.samples[child] > 0 || baseline?.samples[child] > 0) {
          called.push(child);
        }
      }
    }
    return merged(Int32Array.from(called));
  };
  const topBoxes = roots[0] === 0 ? calleesOf({ sorted: { members: roots }, start: 0, end: 1 }) : merged(roots);
  return boxTree(roots, below, baseline, topBoxes, calleesOf);
}

/** From the roots to their callers. A box hands its range on to its children, so no level needs new memory. */
export function callerTree(capture, roots, amounts, baseline) {
  const { parents } = capture.nodes;
  const merge = merger(capture, amounts, baseline);
  const [members, origins, callers, callersOrigins] = [0, 1, 2, 3].map(() => new Int32Array(roots.length));
  const topBoxes = merge(roots, roots, roots.length, { members, origins }, 0);
  return boxTree(roots, amounts, baseline, topBoxes, ({ sorted, start, end }) => {
    for (let i = start; i < end; i++) {
      callers[i - start] = parents[members[i]];
      callersOrigins[i - start] = origins[i];
    }
    return merge(callers, callersOrigins, end - start, sorted, start);
  });
}
