// Self and total amounts by function, phase and pass, from a tally.

import { newAmounts } from "./amounts.js";
import { NONE } from "./capture.js";
import { inChunks } from "./chunks.js";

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

function addTo(amounts, id, source, sourceId) {
  amounts.samples[id] += source.samples[sourceId];
  amounts.weights[id] += source.weights[sourceId];
}

function withSampledKeys(self, total) {
  return { self, total, keys: [...total.samples.keys()].filter((key) => total.samples[key] > 0) };
}

function addSelf({ functions }, { samples, weights }, self, start, end) {
  for (let leaf = start; leaf < end; leaf++) {
    self.samples[functions[leaf]] += samples[leaf + 1] - samples[leaf];
    self.weights[functions[leaf]] += weights[leaf + 1] - weights[leaf];
  }
}

function addTotal({ functions, starts, ends }, { samples, weights }, total, start, end) {
  const { samples: totalSamples, weights: totalWeights } = total;
  for (let call = start; call < end; call++) {
    totalSamples[functions[call]] += samples[ends[call]] - samples[starts[call]];
    totalWeights[functions[call]] += weights[ends[call]] - weights[starts[call]];
  }
}

export function byFunction({ functions, nodes, leaves, outermost }, { below }) {
  const [self, total] = [0, 1].map(() => newAmounts(functions.names.length));
  inChunks(leaves.starts[1], leaves.nodes.length, (start, end) => addSelf(leaves, below, self, start, end));
  for (let fn = 0; nodes.wholes !== nodes.functions && fn < functions.wholes.length; fn++) {
    if (functions.wholes[fn] !== fn) {
      addTo(self, functions.wholes[fn], self, fn);
    }
  }
  inChunks(0, outermost.count, (start, end) => addTotal(outermost, below, total, start, end));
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
