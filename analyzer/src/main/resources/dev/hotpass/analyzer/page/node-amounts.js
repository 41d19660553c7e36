// Amounts by node, worked out on demand. A leaf is a node at which some sample's stack ends. Leaves are numbered in
// preorder, so those of a subtree form a range, and its amount is the difference of two running sums. A selection then
// costs a pass over the leaves, which are far fewer than the nodes.
//
// A view is {samples, weights, starts, ends}: the running sums, and each node's range of leaves.

import { newAmounts } from "./amounts.js";
import { inChunks } from "./chunks.js";

/** `nodes` and `functions` go by leaf. `starts` has each node's first leaf, and `ends` the first after its subtree. */
export function numberLeaves({ count, ends, functions }, allSeries) {
  const isLeaf = new Uint8Array(count);
  for (const { rows } of allSeries) {
    for (let row = 0; row < rows.count; row++) {
      isLeaf[rows.nodes[row]] = 1;
    }
  }
  const [starts, leafEnds, nodes] = [new Int32Array(count + 1), new Int32Array(count), new Int32Array(count)];
  for (let node = 0; node < count; node++) {
    nodes[starts[node]] = node;
    starts[node + 1] = starts[node] + isLeaf[node];
  }
  for (let node = 0; node < count; node++) {
    leafEnds[node] = starts[ends[node]];
  }
  const leafNodes = nodes.slice(0, starts[count]);
  return { nodes: leafNodes, functions: leafNodes.map((node) => functions[node]), starts, ends: leafEnds };
}

/** Each node's own amount, and that of its subtree. */
export function viewsOf({ samples, weights }, { starts, ends }) {
  return { self: { samples, weights, starts, ends: starts.subarray(1) }, below: { samples, weights, starts, ends } };
}

export function samplesAt({ samples, starts, ends }, node) {
  return samples[ends[node]] - samples[starts[node]];
}

export function weightAt({ weights, starts, ends }, node) {
  return weights[ends[node]] - weights[starts[node]];
}

/** The nodes' amounts, by their place in the list. */
export function gathered(view, nodes) {
  const amounts = newAmounts(nodes.length);
  for (let i = 0; i < nodes.length; i++) {
    amounts.samples[i] = samplesAt(view, nodes[i]);
    amounts.weights[i] = weightAt(view, nodes[i]);
  }
  return amounts;
}

export function sumOverNodes(view, nodes) {
  const sum = { samples: 0, weight: 0 };
  for (let i = 0; i < nodes.length; i++) {
    sum.samples += samplesAt(view, nodes[i]);
    sum.weight += weightAt(view, nodes[i]);
  }
  return sum;
}

/**
 * How many leaves below the roots have samples, and the nodes of the heaviest, by weight and then in preorder. The empty
 * stack is none of them.
 */
export function heaviestLeaves({ nodes, starts, ends }, { samples, weights }, roots, limit) {
  const best = [];
  let count = 0;
  const consider = (start, end) => {
    for (let leaf = start; leaf < end; leaf++) {
      const weight = weights[leaf + 1] - weights[leaf];
      const isSampled = samples[leaf + 1] > samples[leaf];
      count += isSampled ? 1 : 0;
      if (isSampled && (best.length < limit || weight > best[limit - 1].weight)) {
        best.splice(best.findLastIndex((other) => other.weight >= weight) + 1, 0, { node: nodes[leaf], weight });
        best.length = Math.min(best.length, limit);
      }
    }
  };
  for (const root of roots) {
    inChunks(starts[Math.max(1, root)], ends[root], consider);
  }
  return { count, nodes: best.map(({ node }) => node) };
}

/** The nodes whose subtrees hold just the samples that lie below both lists. In each list, none is below another. */
export function belowBoth({ ends }, first, second) {
  const found = [];
  for (let i = 0, j = 0; i < first.length && j < second.length; ) {
    const [a, b] = [first[i], second[j]];
    if (Math.max(a, b) < ends[Math.min(a, b)]) {
      found.push(Math.max(a, b));
    }
    const endsFirst = ends[a] < ends[b] || (ends[a] === ends[b] && a >= b);
    i += endsFirst ? 1 : 0;
    j += endsFirst ? 0 : 1;
  }
  return Int32Array.from(found);
}

/** A one for each node that is one of the roots, or below one. */
export function nodesBelow({ count, ends }, roots) {
  const marks = new Uint8Array(count);
  for (const root of roots) {
    marks.fill(1, root, ends[root]);
  }
  return marks;
}

/** The nodes that have samples below them in either view and whose key is marked, less those below another such. */
export function outermostMarked({ count, ends }, below, otherBelow, keysByNode, marksByKey) {
  const found = [];
  for (let node = 1; node < count; ) {
    const isSampled = samplesAt(below, node) + samplesAt(otherBelow, node) > 0;
    const isMarked = marksByKey[keysByNode[node]] === 1;
    if (isSampled && isMarked) {
      found.push(node);
    }
    node = isSampled && !isMarked ? node + 1 : ends[node];
  }
  return Int32Array.from(found);
}
