// Self and total amounts by function, phase and pass, from a tally.

import { newAmounts } from "./amounts.js";
import { NONE } from "./capture.js";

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

/** Self and total by function. A function counts once on a stack, however often it recurs. */
export function byFunction(capture, { sampled, self: own, below }) {
  const count = capture.functions.names.length;
  const [self, total, coveredUntil] = [newAmounts(count), newAmounts(count), new Int32Array(count)];
  const { functions, ends } = capture.nodes;
  const [{ samples: ownSamples, weights: ownWeights }, { samples: belowSamples, weights: belowWeights }] = [own, below];
  const [{ samples: selfSamples, weights: selfWeights }, { samples, weights }] = [self, total];
  for (let i = 0; i < sampled.length; i++) {
    const node = sampled[i];
    const fn = functions[node];
    selfSamples[fn] += ownSamples[node];
    selfWeights[fn] += ownWeights[node];
    if (node >= coveredUntil[fn]) {
      coveredUntil[fn] = ends[node];
      samples[fn] += belowSamples[node];
      weights[fn] += belowWeights[node];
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
