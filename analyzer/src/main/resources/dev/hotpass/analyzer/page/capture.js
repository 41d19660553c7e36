// Unpacks what PageDescription.java and PageColumns.java wrote.
//
// Stacks are a prefix tree in preorder: node 0 is the empty stack, and the subtree of a node is [node, ends[node]).
// A context is a place in a compile, with an innermost phase and pass, or NONE; context 0 is outside any. Totals go by
// each sample's context, which Java has repaired where the stack was cut off. A node's goes by its frames alone.
//
// A place is an address in code that the capture calls "[unknown]". It is a function of its own, and also counts for its
// whole, which is its library's "[unknown]". Any other function is its own whole.

import { byId } from "./dom.js";
import { withAllFrames } from "./frame-list.js";
import { numberLeaves } from "./node-amounts.js";
import { outermostCalls } from "./outermost-calls.js";

export const NONE = -1;

async function inflated(id) {
  const text = atob(byId(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    bytes[i] = text.charCodeAt(i);
  }
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Returns a function that fills the next column from base-128 numbers. */
function columnReader(bytes) {
  let position = 0;
  return (column, offset = 0) => {
    let at = position;
    for (let i = 0; i < column.length; i++) {
      let byte = bytes[at++];
      let value = byte & 127;
      for (let scale = 128; byte > 127; scale *= 128) {
        byte = bytes[at++];
        value += (byte & 127) * scale;
      }
      column[i] = value + offset;
    }
    position = at;
    return column;
  };
}

function readNodes(read, count) {
  const depths = read(new Int32Array(count));
  const functions = read(new Int32Array(count), NONE);
  const contexts = read(new Int32Array(count));
  const parents = new Int32Array(count);
  const ends = new Int32Array(count).fill(count);
  for (let node = 1; node < count; node++) {
    // The column holds how many levels end before the node.
    let parent = node - 1;
    for (let ended = depths[node]; ended > 0; ended--) {
      ends[parent] = node;
      parent = parents[parent];
    }
    parents[node] = parent;
    depths[node] = depths[parent] + 1;
  }
  return { count, depths, functions, contexts, parents, ends };
}

function readRows(read, count, hasWaits) {
  const timesNanos = read(new Float64Array(count));
  for (let row = 1; row < count; row++) {
    timesNanos[row] += timesNanos[row - 1];
  }
  const nodes = read(new Int32Array(count));
  const contexts = read(new Int32Array(count));
  const threads = read(new Int32Array(count));
  const weights = read(new Float64Array(count));
  const samples = read(new Float64Array(count));
  const waits = hasWaits ? read(new Int32Array(count)) : null;
  return { count, timesNanos, nodes, contexts, threads, weights, samples, waits };
}

/** A series as it is with each process's frames. The series itself becomes the first of them. */
function unpackProcesses(series) {
  const { processes, ...common } = series;
  series.processes = processes.map((process) => {
    const own = process.frames?.thread;
    const threads = [...common.threads.filter((id) => id === own), ...common.threads.filter((id) => id !== own)];
    return { ...common, ...process, threads, frames: process.frames && withAllFrames(process.frames) };
  });
  Object.assign(series, series.processes[0]);
}

/** The series that a state shows, with the frames of its process. */
export function seriesOf(capture, state) {
  return capture.series[state.series].processes[state.process];
}

export async function loadCapture() {
  const [description, columns] = await Promise.all([inflated("description"), inflated("columns")]);
  const capture = JSON.parse(new TextDecoder().decode(description));
  const read = columnReader(columns);
  capture.nodes = readNodes(read, capture.nodeCount);
  for (const series of capture.series) {
    series.rows = readRows(read, series.rowCount, series.hasWaits);
    unpackProcesses(series);
  }
  const { wholes } = capture.functions;
  const hasPlaces = wholes.some((whole, fn) => whole !== fn);
  const { functions } = capture.nodes;
  capture.nodes.wholes = hasPlaces ? functions.map((fn) => wholes[fn] ?? NONE) : functions;
  capture.leaves = numberLeaves(capture.nodes, capture.series);
  capture.outermost = outermostCalls(capture.nodes, capture.leaves, capture.functions.names.length);
  return capture;
}

/** The first row at or after the time. */
export function firstRowFrom(timesNanos, timeNanos) {
  let low = 0;
  for (let high = timesNanos.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (timesNanos[middle] < timeNanos) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

function pickAmounts(column, kept) {
  const picked = new Float64Array(kept.length);
  for (let i = 0; i < kept.length; i++) {
    picked[i] = column[kept[i]];
  }
  return picked;
}

/** Apart from pickAmounts, since a loop that meets two kinds of array is several times slower. */
function pickIds(column, kept) {
  const picked = new Int32Array(kept.length);
  for (let i = 0; i < kept.length; i++) {
    picked[i] = column[kept[i]];
  }
  return picked;
}

/** Some of the rows, by their numbers. */
export function someRows({ timesNanos, nodes, contexts, threads, weights, samples, waits }, kept) {
  return {
    count: kept.length,
    timesNanos: pickAmounts(timesNanos, kept),
    nodes: pickIds(nodes, kept),
    contexts: pickIds(contexts, kept),
    threads: pickIds(threads, kept),
    weights: pickAmounts(weights, kept),
    samples: pickAmounts(samples, kept),
    waits: waits && pickIds(waits, kept),
  };
}

/** With its id, and with its process where the page has several. */
export function threadLabel(capture, thread) {
  const { name, tid, process } = capture.threads[thread];
  return `${name}${tid === NONE ? "" : ` ${tid}`}${process && ` in ${process}`}`;
}

export function libraryPath(capture, functionId) {
  return capture.libraries[capture.functions.libraries[functionId]];
}

export function libraryName(capture, functionId) {
  return libraryPath(capture, functionId)
    .replace(/ \(deleted\)$/, "")
    .split("/")
    .pop();
}

/** The functions of a stack, root first. */
export function stackOf(nodes, leaf) {
  const functions = [];
  for (let node = leaf; node !== 0; node = nodes.parents[node]) {
    functions.push(nodes.functions[node]);
  }
  return functions.reverse();
}
