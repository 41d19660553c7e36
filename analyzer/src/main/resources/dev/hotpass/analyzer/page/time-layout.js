// Places one thread's stacks along the time axis, in the form that merged-layout.js describes. Each column of pixels
// shows one sample, so the work follows the width and not the number of samples.

import { NONE, someRows, threadLabel } from "./capture.js";
import { millis } from "./numbers.js";
import { isExact } from "./pooling.js";
import { amountsWithin } from "./tally.js";

/** Sampling jitters; a longer silence than this many periods means that the thread was idle. */
const BRIDGED_PERIODS = 2;

/** The chosen thread, or else the one with the most samples in the range. */
function threadToShow({ capture, state, series }, { start, end, samples }) {
  if (state.thread !== NONE) {
    return state.thread;
  }
  const counts = new Int32Array(capture.threads.length);
  for (let row = start; row < end; row++) {
    counts[series.rows.threads[row]] += samples[row];
  }
  return counts.reduce((best, count, thread) => (count > counts[best] ? thread : best), 0);
}

/** The rows that the chart shows, in time order, and the series that has them. In that, waits are cut to the range. */
export function chartRows(scene) {
  const { state, series, tally } = scene;
  const within = amountsWithin(series.rows, state.from, state.to);
  const thread = threadToShow(scene, within);
  if (!isExact(series, state.from, state.to)) {
    return { thread, shown: [], series, isPooled: true };
  }
  const found = new Int32Array(within.end - within.start);
  const { threads, contexts } = series.rows;
  let count = 0;
  for (let row = within.start; row < within.end; row++) {
    if (threads[row] === thread && tally.keptContexts[contexts[row]] === 1 && within.samples[row] > 0) {
      found[count++] = row;
    }
  }
  const shown = found.subarray(0, count);
  if (within.weights === series.rows.weights) {
    return { thread, shown, series };
  }
  const rows = someRows({ ...series.rows, weights: within.weights }, shown);
  rows.timesNanos = rows.timesNanos.map((time) => Math.max(time, state.from));
  return { thread, shown: shown.map((_, row) => row), series: { ...series, rows } };
}

function lengthNanos(series, shown, index) {
  const { timesNanos, weights } = series.rows;
  const own = series.isTime ? weights[shown[index]] : series.periodNanos;
  const gap = index + 1 < shown.length ? timesNanos[shown[index + 1]] - timesNanos[shown[index]] : Number.MAX_VALUE;
  return gap <= own * BRIDGED_PERIODS ? gap : own;
}

/** For each column, the index of the last sample that reaches into it, or NONE. */
function samplesByColumn(series, shown, startNanos, endNanos, width) {
  const { timesNanos } = series.rows;
  const nanosPerPx = (endNanos - startNanos) / width;
  const indexes = new Int32Array(width).fill(NONE);
  for (let x = 0, index = NONE; x < width; x++) {
    while (index + 1 < shown.length && timesNanos[shown[index + 1]] < startNanos + (x + 1) * nanosPerPx) {
      index++;
    }
    if (index !== NONE && timesNanos[shown[index]] + lengthNanos(series, shown, index) > startNanos + x * nanosPerPx) {
      indexes[x] = index;
    }
  }
  return indexes;
}

/** The samples under a cell: those of its columns, and their neighbours for as long as they hold its node. */
function runOf({ capture, series }, shown, cell) {
  const { rows } = series;
  const holds = (i) => rows.nodes[shown[i]] >= cell.node && rows.nodes[shown[i]] < capture.nodes.ends[cell.node];
  const adjoins = (i) => rows.timesNanos[shown[i]] + lengthNanos(series, shown, i) >= rows.timesNanos[shown[i + 1]];
  let first = cell.firstIndex;
  let last = cell.lastIndex;
  while (first > 0 && holds(first - 1) && adjoins(first - 1)) {
    first--;
  }
  while (last + 1 < shown.length && holds(last + 1) && adjoins(last)) {
    last++;
  }
  const run = { samples: 0, weight: 0, from: rows.timesNanos[shown[first]], to: rows.timesNanos[shown[last]] };
  run.to += rows.waits?.[shown[last]] ? rows.weights[shown[last]] : 0;
  for (let i = first; i <= last; i++) {
    run.samples += holds(i) ? rows.samples[shown[i]] : 0;
    run.weight += holds(i) ? rows.weights[shown[i]] : 0;
  }
  return run;
}

export function timeLayout({ capture }, { thread, shown, series }, width, wantedRows) {
  const name = threadLabel(capture, thread);
  const { depths, parents, functions } = capture.nodes;
  const rows = [];
  if (shown.length === 0) {
    return { rows, zoomedRow: 0 };
  }
  const startNanos = series.rows.timesNanos[shown[0]];
  const endNanos = series.rows.timesNanos[shown.at(-1)] + Math.max(1, lengthNanos(series, shown, shown.length - 1));
  const cellAt = (node, x, index) => {
    const cell = { fn: functions[node], node, x, width: 0, firstIndex: index, lastIndex: index };
    cell.amount = () => runOf({ capture, series }, shown, cell);
    cell.label = node === 0 ? name : undefined;
    cell.change = () => ({ thread, from: cell.amount().from, to: cell.amount().to });
    return cell;
  };
  const rowLimit = wantedRows(0);
  samplesByColumn(series, shown, startNanos, endNanos, width).forEach((index, x) => {
    let node = index === NONE ? NONE : series.rows.nodes[shown[index]];
    for (; node !== NONE; node = node === 0 ? NONE : parents[node]) {
      if (depths[node] < rowLimit) {
        rows[depths[node]] ??= [];
        const row = rows[depths[node]];
        if (row.at(-1)?.node !== node || row.at(-1).x + row.at(-1).width !== x) {
          row.push(cellAt(node, x, index));
        }
        row.at(-1).width++;
        row.at(-1).lastIndex = index;
      }
    }
  });
  const span = `${millis(startNanos)} to ${millis(endNanos)} ms`;
  return { rows, zoomedRow: 0, rootLabel: `${name}, ${span}` };
}
