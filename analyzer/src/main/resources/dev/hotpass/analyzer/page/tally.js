// Adds up a selection of samples by stack and by context.

import { newAmounts, sumOver } from "./amounts.js";
import { firstRowFrom, NONE } from "./capture.js";
import { inChunks } from "./chunks.js";
import { rowsByLeaf } from "./leaf-order.js";
import { viewsOf } from "./node-amounts.js";

/** The rows of a time range, which includes both its ends. */
export function rowRange(rows, from, to) {
  return from === NONE ? [0, rows.count] : [firstRowFrom(rows.timesNanos, from), firstRowFrom(rows.timesNanos, to + 1)];
}

function cutRows({ timesNanos, waits, samples, weights, cut }, from, to, start, end) {
  for (let row = start; row < end; row++) {
    const time = timesNanos[row];
    const within = Math.min(to, time + weights[row]) - Math.max(from, time);
    // Several waits in one row were pooled, and lie wholly on one side of any range's end.
    const lasts = waits[row] && samples[row] === 1;
    const isKept = lasts ? within > 0 : time >= from && time <= to;
    cut.weights[row] = !isKept ? 0 : lasts ? within : weights[row];
    cut.samples[row] = isKept ? samples[row] : 0;
  }
}

/** The amounts within a time range of the rows before `end`, in any order. A wait lasts, so it is cut to the range. */
function cutAmounts(rows, from, to, end) {
  rows.cut ??= newAmounts(rows.count);
  inChunks(0, end, (first, stop) => cutRows(rows, from, to, first, stop));
  return rows.cut;
}

/** The rows that a time range touches, and their amounts within it. */
export function amountsWithin(rows, from, to) {
  const [start, end] = rowRange(rows, from, to);
  return !rows.waits || from === NONE
    ? { start, end, samples: rows.samples, weights: rows.weights }
    : { start: 0, end, ...cutAmounts(rows, from, to, end) };
}

/** Each context's sum of squared weights in a selection, which is the variance of its weight. */
export function variancesByContext({ series: { rows }, state, tally }) {
  const variances = new Float64Array(tally.keptContexts.length);
  const { start, end, weights } = amountsWithin(rows, state.from, state.to);
  for (let row = start; row < end; row++) {
    if (rows.contexts[row] !== 0 && (state.thread === NONE || rows.threads[row] === state.thread)) {
      variances[rows.contexts[row]] += (weights[row] * weights[row]) / rows.samples[row];
    }
  }
  return variances;
}

/** The part of a selection's weight that is off the CPU. */
export function waitingWeight({ series: { rows }, state }) {
  const { start, end, weights } = amountsWithin(rows, state.from, state.to);
  let weight = 0;
  for (let row = start; rows.waits && row < end; row++) {
    weight += state.thread === NONE || rows.threads[row] === state.thread ? rows.waits[row] * weights[row] : 0;
  }
  return weight;
}

/** Carries the running sums over some leaves, and adds their rows to the contexts. */
function addLeaves({ firsts, timesNanos, threads, contexts }, selection, sums, byContext, start, end) {
  const { samples, weights, thread, from, to, keptContexts } = selection;
  const { samples: leafSamples, weights: leafWeights } = sums;
  const { samples: contextSamples, weights: contextWeights } = byContext;
  let sampleSum = leafSamples[start];
  let weightSum = leafWeights[start];
  for (let leaf = start, row = firsts[start]; leaf < end; leaf++) {
    for (const stop = firsts[leaf + 1]; row < stop; row++) {
      if ((thread === NONE || threads[row] === thread) && timesNanos[row] >= from && timesNanos[row] <= to) {
        const context = contexts[row];
        contextSamples[context] += samples[row];
        contextWeights[context] += weights[row];
        if (keptContexts[context] === 1) {
          sampleSum += samples[row];
          weightSum += weights[row];
        }
      }
    }
    leafSamples[leaf + 1] = sampleSum;
    leafWeights[leaf + 1] = weightSum;
  }
}

/**
 * Returns a function that tallies a selection. `self` and `below` are views by node; `whole` and `byContext` ignore
 * which contexts are kept. Fresh memory would cost more than the sums, so a call overwrites the result of the one before.
 */
export function tallier({ leaves }) {
  const sums = newAmounts(leaves.nodes.length + 1);
  return ({ rows }, thread, from, to, keptContexts) => {
    rows.byLeaf ??= rowsByLeaf(rows, leaves);
    const isCut = rows.waits && from !== NONE;
    const { samples, weights } = isCut ? cutAmounts(rows.byLeaf, from, to, rows.count) : rows.byLeaf;
    const [first, last] = isCut || from === NONE ? [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY] : [from, to];
    const selection = { samples, weights, thread, from: first, to: last, keptContexts };
    const byContext = newAmounts(keptContexts.length);
    inChunks(0, leaves.nodes.length, (start, end) => addLeaves(rows.byLeaf, selection, sums, byContext, start, end));
    return { ...viewsOf(sums, leaves), keptContexts, byContext, whole: sumOver(byContext, [...keptContexts.keys()]) };
  };
}
