// Unit tests of the page's modules that need no browser. PageModulesTest.java runs them.

import { deepEqual, equal, notEqual } from "node:assert/strict";
import { test } from "node:test";
import { heaviest } from "page/amounts.js";
import { firstRowFrom, NONE } from "page/capture.js";
import { inChunks } from "page/chunks.js";
import { waitText } from "page/compiles-panel.js";
import { flagsOf } from "page/flags.js";
import { lateFrameBeside } from "page/frame-strip.js";
import { callsOf, sumsByCall } from "page/function-calls.js";
import { mergedLayout } from "page/merged-layout.js";
import { belowBoth, heaviestLeaves } from "page/node-amounts.js";
import { withKnownRange } from "page/pooling.js";
import { seriesOfProgram } from "page/program-series.js";
import { remembering } from "page/remembering.js";
import { changed, readState, selectedFrame, writeState } from "page/state.js";
import { amountsWithin } from "page/tally.js";
import { timeLayout } from "page/time-layout.js";
import { activityOf, NAME_PX, timeAxis } from "page/timeline-paint.js";
import { byPass, byPhase, contextsIn } from "page/totals.js";
import { warningsOf } from "page/verdict.js";

/** Rows from columns. Each is one sample of weight one, of the first thread, unless a column says otherwise. */
function rowsOf(columns) {
  const count = columns.timesNanos.length;
  const all = (value) => new Float64Array(count).fill(value);
  const given = Object.entries(columns).map(([name, values]) => [name, Float64Array.from(values)]);
  const usual = { nodes: all(0), contexts: all(0), threads: all(0), weights: all(1), samples: all(1), waits: null };
  return { count, ...usual, ...Object.fromEntries(given) };
}

test("heaviest gives the start of a full sort", () => {
  const weights = Array.from({ length: 500 }, (_, id) => (id * 7919) % 61);
  const ids = [...weights.keys()];
  deepEqual(heaviest(ids, weights, 20), [...ids].sort((a, b) => weights[b] - weights[a] || a - b).slice(0, 20));
  deepEqual(
    heaviest([0, 1, 2], [5, 5, 5], 3, [1, 2, 1], (a, b) => b - a),
    [1, 2, 0],
  );
});

test("the first row from a time is the first of those at it", () => {
  deepEqual(
    [0, 2, 3, 6].map((time) => firstRowFrom([1, 2, 2, 5], time)),
    [0, 1, 3, 4],
  );
});

test("a range holds the samples at both its ends, and cuts waits", () => {
  const rows = rowsOf({
    timesNanos: [0, 0, 9, 10, 18, 20, 21],
    weights: [10, 13, 1, 1, 9, 1, 1],
    waits: [1, 1, 0, 0, 1, 0, 0],
  });
  const { start, end, samples, weights } = amountsWithin(rows, 10, 20);
  deepEqual([...weights.subarray(start, end)], [0, 3, 0, 1, 2, 1]);
  deepEqual([...samples.subarray(start, end)], [0, 1, 0, 1, 1, 1]);
});

test("a pass counts once however it nests, and holds those within it", () => {
  // Context 1 is in no pass. Below it are pass 0, then pass 1 in another phase, then pass 0 again.
  const contexts = { parents: [0, 0, 1, 2, 3], phases: [NONE, 0, 0, 1, 1], passes: [NONE, NONE, 0, 1, 0] };
  const capture = { contexts, phases: ["a", "b"], passes: ["x", "y"] };
  const tally = { byContext: { samples: [16, 1, 2, 4, 8], weights: [16, 1, 2, 4, 8] } };
  deepEqual([...byPhase(capture, tally).self.samples], [3, 12]);
  deepEqual([...byPass(capture, tally, NONE).self.samples], [10, 4]);
  deepEqual([...byPass(capture, tally, NONE).total.samples], [14, 12]);
  deepEqual(byPass(capture, tally, 0).keys, [0]);
  deepEqual([...contextsIn(capture, NONE, 1)], [0, 0, 0, 1, 1]);
  deepEqual([...contextsIn(capture, 0, 0)], [0, 0, 1, 0, 0]);
});

test("what lies below two lists of nodes is below the inner of each pair", () => {
  deepEqual([...belowBoth({ ends: [8, 5, 4, 4, 5, 8, 7, 8] }, [1, 6], [2, 4, 5])], [2, 4, 6]);
});

test("the heaviest leaves lie below the roots, and equal ones keep their order", () => {
  // Each node is a leaf, and all are children of the empty stack, node 0. Their weights are 9, 2, 5, 0, 5 and 7.
  const leaves = { nodes: [0, 1, 2, 3, 4, 5], starts: [0, 1, 2, 3, 4, 5], ends: [6, 2, 3, 4, 5, 6] };
  const sums = [0, 9, 11, 16, 16, 21, 28];
  const self = { samples: sums, weights: sums };
  deepEqual(heaviestLeaves(leaves, self, [0], 3), { count: 4, nodes: [5, 2, 4] });
  deepEqual(heaviestLeaves(leaves, self, [1, 3, 4], 3), { count: 2, nodes: [4, 1] });
});

test("a sample belongs to the innermost call of a function", () => {
  // Node 1 calls itself twice, at 2 and through another function at 4. Node 5 is apart. Each is a leaf.
  const nodes = { functions: [NONE, 7, 7, 8, 7, 7], ends: [6, 5, 3, 5, 5, 6] };
  const calls = callsOf(nodes, 7);
  deepEqual([...calls.nodes], [1, 2, 4, 5]);
  const sums = sumsByCall(calls, { starts: [0, 1, 2, 3, 4, 5], ends: nodes.ends }, [0, 0, 1, 3, 7, 15, 31]);
  deepEqual([...sums], [0, 1 + 4, 5 + 2, 7 + 8, 15 + 16]);
});

test("chunks cover a range once", () => {
  const edges = [];
  inChunks(5, 5000, (from, to) => edges.push(from, to));
  inChunks(7, 7, (from, to) => edges.push(from, to));
  deepEqual(edges, [5, 2053, 2053, 4101, 4101, 5000]);
});

test("a program has its thread's samples from after a span's start to its end", () => {
  const rows = rowsOf({ timesNanos: [1, 2, 3, 3, 4], threads: [0, 0, 1, 0, 0], nodes: [10, 11, 12, 13, 14] });
  const series = seriesOfProgram({ rows, compiles: [], waits: [] }, { spans: [{ thread: 0, from: 1, to: 3 }] });
  deepEqual([...series.rows.nodes], [11, 13]);
});

test("a result is kept until an argument changes", () => {
  const make = remembering(() => ({}));
  const first = make(1, 2);
  equal(make(1, 2), first);
  notEqual(make(1, 3), first);
});

test("a phase ends with its range", () => {
  const changes = [{ from: 1, to: 2 }, { from: 1, to: 3 }, { thread: 1 }];
  deepEqual(
    changes.map((change) => changed({ from: 1, to: 2, phase: 7 }, change).phase),
    [7, NONE, 7],
  );
});

test("a magnified timeline moves, or widens, to hold a new range", () => {
  const windowFor = (from, to) => {
    const { left, right } = changed({ from: 20, to: 30, left: 20, right: 40 }, { from, to });
    return [left, right];
  };
  deepEqual(
    [windowFor(25, 35), windowFor(35, 45), windowFor(5, 10), windowFor(10, 60)],
    [
      [20, 40],
      [25, 45],
      [5, 25],
      [10, 60],
    ],
  );
});

test("a range among pooled samples is widened to whole steps, and one in an exact stretch is not", () => {
  // The exact stretch is from 120 to 129.
  const series = { durationNanos: 350, pooling: { stepNanos: 100, exact: [120, 10] } };
  const known = (from, to) => Object.values(withKnownRange(series, { from, to }));
  deepEqual(
    [known(120, 129), known(120, 130), known(99, 310), known(NONE, NONE)],
    [
      [120, 129],
      [100, 199],
      [0, 350],
      [NONE, NONE],
    ],
  );
});

test("the fragment holds what differs from the first view, and gives it back", () => {
  const series = [{ isTimed: true, durationNanos: 100, threads: [0, 1], processes: [{}] }];
  const capture = { series, threads: [{}, {}], phases: [], passes: [], nodeCount: 1, functions: { names: [] } };
  globalThis.location = { hash: "" };
  globalThis.history = { pushState: (_, __, hash) => Object.assign(location, { hash }) };
  const state = { ...readState(capture), from: 0, to: 100, thread: 1, q: "a&b #" };
  writeState(capture, state, false);
  equal(location.hash, "#from=0&to=100&thread=1&q=a%26b+%23");
  deepEqual(readState(capture), state);
  location.hash = "#from=5&to=101";
  deepEqual([readState(capture).from, readState(capture).to], [NONE, NONE]);
});

test("frames that start together are told apart, and stepped through, by their numbers", () => {
  const late = [0, 1, 2].map((index) => ({ index, from: 4, to: 9, isLate: true }));
  const frames = { late, list: late };
  equal(selectedFrame(frames, { from: 5, to: 6, frame: 2 }).index, 2);
  equal(lateFrameBeside(frames, { from: NONE, to: NONE, frame: NONE }, 1).index, 0);
  deepEqual(
    [1, -1].map((step) => [0, 1, 2].map((frame) => lateFrameBeside(frames, { from: 4, to: 9, frame }, step)?.index)),
    [
      [1, 2, undefined],
      [undefined, 0, 1],
    ],
  );
});

test("a chosen thread replaces the report's flag of the same kind, and a range adds to one", () => {
  const filters = ["--tid 7,8", "--time +0s,+1s"].map((text) => ({ name: text.split(" ")[0], text }));
  const capture = { readingFlags: [{ text: "--inline" }], filters, threads: [{ flag: "--tid 8" }], series: [{}] };
  equal(
    flagsOf({ capture, state: { thread: 0, from: 1, to: 2_500_000 } }, []),
    "--inline --time +0s,+1s --tid 8 --time +0.000001ms,+2.5ms",
  );
});

test("a wait says how sure its worker and its compile are", () => {
  const capture = { threads: [{ name: "Worker", tid: 7, process: "gpu" }] };
  equal(waitText(capture, { worker: 0 }), "Waited for a compile on Worker 7 in gpu");
  equal(
    waitText(capture, { worker: 0, isSuspected: true, isInferred: true }),
    "Likely waited for a suspected compile on Worker 7 in gpu",
  );
});

test("a warning of both sides is given once", () => {
  const series = [
    { label: "before", warnings: ["a", "b"] },
    { label: "after", warnings: ["b", "c"] },
  ];
  deepEqual(warningsOf({ changes: { warnings: ["a"] }, series }), ["a", "(both) b", "(after) c"]);
});

test("boxes too narrow to see share one cell, and a zoomed box takes the whole width", () => {
  const box = (fn, weight, children = []) => ({ fn, weight, samples: weight, baselineWeight: 0, children });
  const root = box(NONE, 1000, [box(7, 600, [box(8, 150)]), ...Array(400).fill(box(9, 1))]);
  const rowsAt = (zoom) =>
    mergedLayout({ root, childrenOf: ({ children }) => children }, zoom, 100, () => 9).rows.map((row) =>
      row.map((cell) => `${cell.x}+${cell.width} ${cell.label ?? cell.change().zoom}`),
    );
  deepEqual(rowsAt(""), [["0+100 "], ["0+60 7", "60+40 400 smaller functions"], ["0+15 7.8"]]);
  deepEqual(rowsAt("7"), [["0+100 "], ["0+100 7"], ["0+25 7.8"]]);
});

test("time order bridges jitter, and leaves a gap where the thread was idle", () => {
  const nodes = { depths: [0, 1], parents: [0, 0], functions: [NONE, 0], ends: [2, 2] };
  const capture = { nodes, threads: [{ name: "t", tid: 1, process: "" }] };
  const rows = rowsOf({ timesNanos: [0, 20, 90], weights: [10, 10, 10], nodes: [1, 1, 1] });
  const chart = { thread: 0, shown: Int32Array.of(0, 1, 2), series: { rows, isTime: true } };
  deepEqual(
    timeLayout({ capture }, chart, 10, () => 9).rows[1].map((cell) => [cell.x, cell.width, cell.amount().samples]),
    [
      [0, 3, 2],
      [9, 1, 1],
    ],
  );
});

test("the timeline spreads a wait over its bins, and does not call it running", () => {
  const rows = rowsOf({ timesNanos: [5, 40], weights: [30, 4], waits: [1, 0] });
  const series = { rows, hasWaits: true, isTime: true, durationNanos: 50 };
  const axis = timeAxis({ state: { left: NONE }, series }, NAME_PX + 12 + 5);
  const { all, running } = activityOf({ threads: [{}] }, series, [0], axis);
  deepEqual([...all], [15, 15, 4]);
  deepEqual([...running], [0, 0, 4]);
});
