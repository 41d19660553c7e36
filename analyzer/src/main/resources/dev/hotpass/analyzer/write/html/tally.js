// Adds up a selection of samples, as Amounts.java and SelfAndTotal.java do.

import { firstRowFrom, NONE } from "./capture.js";

export function newAmounts(size) {
  return { samples: new Float64Array(size), weights: new Float64Array(size) };
}

export function amountAt(amounts, id) {
  return { samples: amounts.samples[id], weight: amounts.weights[id] };
}

/** The rows of a time range, which includes both its ends. */
export function rowRange(rows, from, to) {
  return from === NONE ? [0, rows.count] : [firstRowFrom(rows.timesNanos, from), firstRowFrom(rows.timesNanos, to + 1)];
}

/** The passes that a context is in, innermost first, each once. */
function passesOfContext(contexts, context) {
  const passes = new Set();
  for (let at = context; contexts.passes[at] !== NONE; at = contexts.parents[at]) {
    passes.add(contexts.passes[at]);
  }
  return [...passes];
}

/** A one for each context that has the phase and is within the pass. Either may be NONE, for any. */
export function contextsIn({ contexts }, phase, pass) {
  return Uint8Array.from(
    contexts.phases,
    (own, context) =>
      (phase === NONE || own === phase) && (pass === NONE || passesOfContext(contexts, context).includes(pass)),
  );
}

function addRows(rows, thread, [start, end], keptContexts, { self, byContext }) {
  const { threads, nodes, contexts, samples, weights } = rows;
  const [selfSamples, selfWeights, contextSamples, contextWeights] = [
    self.samples,
    self.weights,
    byContext.samples,
    byContext.weights,
  ];
  for (let row = start; row < end; row++) {
    if (thread === NONE || threads[row] === thread) {
      contextSamples[contexts[row]] += samples[row];
      contextWeights[contexts[row]] += weights[row];
      if (keptContexts[contexts[row]] === 1) {
        selfSamples[nodes[row]] += samples[row];
        selfWeights[nodes[row]] += weights[row];
      }
    }
  }
}

/** Adds each node to its parent, and lists the nodes that have samples. */
function sumUp(parents, { samples, weights }, list) {
  let first = parents.length;
  for (let node = parents.length - 1; node > 0; node--) {
    if (samples[node] > 0) {
      samples[parents[node]] += samples[node];
      weights[parents[node]] += weights[node];
      list[--first] = node;
    }
  }
  return list.subarray(first);
}

/**
 * Returns a function that tallies a selection. `whole` and `byContext` ignore which contexts are kept, and `sampled`
 * lists the nodes with samples below them, in preorder. Fresh memory for millions of nodes would cost more than the
 * sums, so a call overwrites the result of the one before.
 */
export function tallier(capture) {
  const { count, parents } = capture.nodes;
  const [self, below, list] = [newAmounts(count), newAmounts(count), new Int32Array(count)];
  return (series, thread, from, to, keptContexts) => {
    const tally = { self, below, keptContexts, byContext: newAmounts(keptContexts.length) };
    self.samples.fill(0);
    self.weights.fill(0);
    addRows(series.rows, thread, rowRange(series.rows, from, to), keptContexts, tally);
    below.samples.set(self.samples);
    below.weights.set(self.weights);
    tally.sampled = sumUp(parents, below, list);
    tally.whole = sumOver(tally.byContext, [...keptContexts.keys()]);
    return tally;
  };
}

function addTo(amounts, id, source, sourceId) {
  amounts.samples[id] += source.samples[sourceId];
  amounts.weights[id] += source.weights[sourceId];
}

function withSampledKeys(self, total) {
  return { self, total, keys: [...total.samples.keys()].filter((key) => total.samples[key] > 0) };
}

/** Self and total by function. A function counts once on a stack, however often it recurs. */
export function byFunction(capture, { sampled, self: own, below }) {
  const count = capture.functions.names.length;
  const [self, total, coveredUntil] = [newAmounts(count), newAmounts(count), new Int32Array(count)];
  const { functions, ends } = capture.nodes;
  for (let i = 0; i < sampled.length; i++) {
    const node = sampled[i];
    addTo(self, functions[node], own, node);
    if (node >= coveredUntil[functions[node]]) {
      coveredUntil[functions[node]] = ends[node];
      addTo(total, functions[node], below, node);
    }
  }
  return withSampledKeys(self, total);
}

export function byPhase({ contexts, phases }, { byContext }) {
  const amounts = newAmounts(phases.length);
  for (let context = 1; context < contexts.phases.length; context++) {
    addTo(amounts, contexts.phases[context], byContext, context);
  }
  return withSampledKeys(amounts, amounts);
}

/** Self and total by pass, within the phase unless that is NONE. */
export function byPass({ contexts, passes }, { byContext }, phase) {
  const [self, total] = [newAmounts(passes.length), newAmounts(passes.length)];
  for (let context = 1; context < contexts.phases.length; context++) {
    if (contexts.passes[context] !== NONE && (phase === NONE || contexts.phases[context] === phase)) {
      addTo(self, contexts.passes[context], byContext, context);
      for (const pass of passesOfContext(contexts, context)) {
        addTo(total, pass, byContext, context);
      }
    }
  }
  return withSampledKeys(self, total);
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

export function sumOver(amounts, ids) {
  const sum = { samples: 0, weight: 0 };
  for (let i = 0; i < ids.length; i++) {
    sum.samples += amounts.samples[ids[i]];
    sum.weight += amounts.weights[ids[i]];
  }
  return sum;
}

/** The `limit` ids that come first by weight, then by the second column, without sorting all the others. */
export function heaviest(ids, weights, limit, tieWeights = weights) {
  const order = (a, b) => weights[b] - weights[a] || tieWeights[b] - tieWeights[a] || a - b;
  let kept = [];
  let last = NONE;
  for (let i = 0; i < ids.length; i++) {
    if ((last === NONE || order(ids[i], last) < 0) && kept.push(ids[i]) === 2 * limit) {
      kept = kept.sort(order).slice(0, limit);
      last = kept[limit - 1];
    }
  }
  return kept.sort(order).slice(0, limit);
}
