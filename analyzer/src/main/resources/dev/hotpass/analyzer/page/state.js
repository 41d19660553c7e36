// What is shown lives in the URL's fragment, so that Back and links work. Whatever is not valid there is ignored.

import { NONE } from "./capture.js";

export const NO_RANGE = { from: NONE, to: NONE };
export const NO_FOCUS = { fn: NONE, pass: NONE, zoom: "", stack: NONE };
export const NO_SELECTION = { ...NO_RANGE, thread: NONE, frame: NONE, shader: NONE, left: NONE, right: NONE };

/** The zoom that a page opens with. It brings the compiler's frames into sight, and ends with the first choice. */
export const ON_COMPILER = "compiler";

/** The command line takes so short an overlap for the rounding of a pasted time. */
const ROUNDING_NANOS = 1000;

function defaultState(capture) {
  const first = capture.changes ? 1 : 0;
  const hasCompiles = capture.series[first].compileSamples > 0;
  const tab = capture.changes
    ? "changes"
    : capture.series[first].frames
      ? "frames"
      : hasCompiles
        ? "passes"
        : capture.series[first].hasSlicesAlone
          ? "compiles"
          : "functions";
  const zoom = hasCompiles && !capture.changes ? ON_COMPILER : "";
  const view = { view: "down", zoom, tab, sort: "self", q: "" };
  return { series: first, process: 0, ...NO_SELECTION, phase: NONE, ...NO_FOCUS, ...view };
}

/** Times are nanoseconds from the capture's start: `from` and `to` select, and `left` and `right` bound the timeline. */
export function readState(capture) {
  const given = new URLSearchParams(location.hash.slice(1));
  const state = defaultState(capture);
  const takeNumber = (name, limit) => {
    if (/^\d+$/.test(given.get(name)) && Number(given.get(name)) < limit) {
      state[name] = Number(given.get(name));
    }
  };
  const takeWord = (name, ...words) => {
    state[name] = words.includes(given.get(name)) ? given.get(name) : state[name];
  };
  takeNumber("series", capture.series.length);
  const { isTimed, durationNanos, threads, shaders, processes } = capture.series[state.series];
  takeNumber("process", processes.length);
  takeNumber("thread", capture.threads.length);
  state.thread = threads.includes(state.thread) ? state.thread : NONE;
  takeNumber("frame", Number.POSITIVE_INFINITY);
  takeNumber("shader", shaders?.list.length ?? 0);
  takeNumber("phase", capture.phases.length);
  takeNumber("pass", capture.passes.length);
  takeNumber("stack", capture.nodeCount);
  takeNumber("fn", capture.functions.names.length);
  for (const [start, end] of isTimed
    ? [
        ["from", "to"],
        ["left", "right"],
      ]
    : []) {
    takeNumber(end, durationNanos + 1);
    takeNumber(start, state[end] + 1);
    state[end] = state[start] === NONE ? NONE : state[end];
  }
  takeWord("view", "up", isTimed ? "time" : "up");
  takeWord(
    "tab",
    capture.series.some(({ frames }) => frames) ? "frames" : "passes",
    capture.series.some((series) => series.shaders) ? "shaders" : "passes",
    "passes",
    "compiles",
    "functions",
    "stacks",
  );
  takeWord("sort", "total");
  return { ...state, zoom: given.get("zoom") ?? state.zoom, q: given.get("q") ?? "" };
}

/** Moves a magnified timeline, and widens it if need be, just enough to hold the range. */
function windowAround({ from, to, left, right }) {
  if (left === NONE || from === NONE) {
    return { left, right };
  }
  const shift = Math.min(0, from - left) + Math.max(0, to - right);
  return to - from >= right - left ? { left: from, right: to } : { left: left + shift, right: right + shift };
}

/** The state after a change. What was chosen within one range ends with it, unless the change chooses it again. */
export function changed(state, change) {
  const isNewRange = "from" in change && (change.from !== state.from || change.to !== state.to);
  const endsOpening =
    state.zoom === ON_COMPILER && Object.keys(change).some((name) => name !== "tab" && name !== "sort");
  const next = {
    ...state,
    ...(isNewRange && { frame: NONE, phase: NONE, pass: NONE }),
    ...(endsOpening && { zoom: "" }),
    ...change,
  };
  return isNewRange ? { ...next, ...windowAround(next) } : next;
}

/** Whether a compile, a wait or a frame is in the selected range, in whole or in part, as Selection.java has it. */
export function touchesRange({ from, to }, state) {
  const overlaps = to - ROUNDING_NANOS > state.from && from + ROUNDING_NANOS < state.to;
  return state.from === NONE || overlaps || (from >= state.from && to <= state.to);
}

export function writeState(capture, state, replaces) {
  const defaults = defaultState(capture);
  const fragment = `#${new URLSearchParams(Object.entries(state).filter(([name, value]) => value !== defaults[name]))}`;
  if (fragment !== (location.hash || "#")) {
    history[replaces ? "replaceState" : "pushState"](null, "", fragment);
  }
}

export function compileSelection(compile) {
  return { thread: compile.thread, from: compile.from, to: compile.to, left: NONE, right: NONE, zoom: "" };
}

/** What the thread waited for: the worker's samples meanwhile. If the page lacks those, the wait's own row tells of them. */
export function waitSelection(wait) {
  return wait.isWorkerLeftOut
    ? { ...compileSelection(wait), tab: "compiles" }
    : compileSelection({ ...wait, thread: wait.worker });
}

export function frameSelection(frames, frame) {
  return {
    ...compileSelection({ thread: frames.thread, ...frame }),
    ...NO_FOCUS,
    phase: NONE,
    frame: frame.index,
    shader: NONE,
    tab: "frames",
  };
}

export function shaderSelection(shader) {
  return { ...NO_SELECTION, ...NO_FOCUS, phase: NONE, shader, tab: "shaders" };
}

/** A frame stays selected while the range is one of its steps. */
export function selectedFrame(frames, { from, to, frame: index }) {
  return frames?.list.find((frame) =>
    index === NONE ? frame.from === from && frame.to === to : frame.index === index && from !== NONE,
  );
}
