// Adds up a selection of samples by stack and by context.

import { newAmounts, sumOver } from "./amounts.js";
import { firstRowFrom, NONE } from "./capture.js";

/** The rows of a time range, which includes both its ends. */
export function rowRange(rows, from, to) {
  return from === NONE ? [0, rows.count] : [firstRowFrom(rows.timesNanos, from), firstRowFrom(rows.timesNanos, to + 1)];
}

/** A copy of the rows in the order of their nodes, so that a tally reads and writes memory from end to end. */
function rowsByNode(rows, nodeCount) {
  const starts = new Int32Array(nodeCount + 1);
  for (let row = 0; row < rows.count; row++) {
    starts[rows.nodes[row]]++;
  }
  for (let node = 1; node <= nodeCount; node++) {
    starts[node] += starts[node - 1];
  }
  const places = new Int32Array(rows.count);
  for (let row = 0; row < rows.count; row++) {
    places[--starts[rows.nodes[row]]] = row;
  }
  const [threads, contexts] = [new Int32Array(rows.count), new Int32Array(rows.count)];
  const { samples, weights } = newAmounts(rows.count);
  for (let i = 0; i < rows.count; i++) {
    threads[i] = rows.threads[places[i]];
    contexts[i] = rows.contexts[places[i]];
    samples[i] = rows.samples[places[i]];
    weights[i] = rows.weights[places[i]];
  }
  return { starts, places, threads, contexts, samples, weights };
}

/** Fills in the tally's amounts, callees before their callers, and returns the part of `list` that it used. */
function sumUp(depths, rows, thread, startRow, endRow, tally, list) {
  const { starts, places, threads, contexts, samples, weights } = rows;
  const { samples: selfSamples, weights: selfWeights } = tally.self;
  const { samples: belowSamples, weights: belowWeights } = tally.below;
  const { samples: contextSamples, weights: contextWeights } = tally.byContext;
  const { samples: calleeSamples, weights: calleeWeights } = tally.calleesByDepth;
  const { keptContexts } = tally;
  let first = depths.length;
  for (let node = depths.length - 1; node >= 0; node--) {
    let count = 0;
    let weight = 0;
    for (let i = starts[node]; i < starts[node + 1]; i++) {
      if (places[i] >= startRow && places[i] < endRow && (thread === NONE || threads[i] === thread)) {
        contextSamples[contexts[i]] += samples[i];
        contextWeights[contexts[i]] += weights[i];
        count += samples[i] * keptContexts[contexts[i]];
        weight += weights[i] * keptContexts[contexts[i]];
      }
    }
    const depth = depths[node];
    selfSamples[node] = count;
    selfWeights[node] = weight;
    belowSamples[node] = count += calleeSamples[depth + 1];
    belowWeights[node] = weight += calleeWeights[depth + 1];
    calleeSamples[depth + 1] = calleeWeights[depth + 1] = 0;
    calleeSamples[depth] += count;
    calleeWeights[depth] += weight;
    list[first - 1] = node;
    first -= count > 0 && node > 0 ? 1 : 0;
  }
  return list.subarray(first);
}

/**
 * Returns a function that tallies a selection. `whole` and `byContext` ignore which contexts are kept, and `sampled`
 * lists the nodes with samples below them, in preorder. Fresh memory for millions of nodes would cost more than the
 * sums, so a call overwrites the result of the one before.
 */
export function tallier(capture) {
  const { count, depths } = capture.nodes;
  const [self, below, list] = [newAmounts(count), newAmounts(count), new Int32Array(count)];
  const calleesByDepth = newAmounts(depths.reduce((a, b) => Math.max(a, b)) + 2);
  return (series, thread, from, to, keptContexts) => {
    const tally = { self, below, calleesByDepth, keptContexts, byContext: newAmounts(keptContexts.length) };
    series.rowsByNode ??= rowsByNode(series.rows, count);
    const sampled = sumUp(depths, series.rowsByNode, thread, ...rowRange(series.rows, from, to), tally, list);
    return { ...tally, sampled, whole: sumOver(tally.byContext, [...keptContexts.keys()]) };
  };
}

/** The nodes whose key is marked, less those below another such node. */
export function outermostMarked(nodes, candidates, keysByNode, marksByKey) {
  const found = [];
  for (let i = 0, coveredUntil = 0; i < candidates.length; i++) {
    const node = candidates[i];
    if (node >= coveredUntil && marksByKey[keysByNode[node]] === 1) {
      coveredUntil = nodes.ends[node];
      found.push(node);
    }
  }
  return Int32Array.from(found);
}
