// Paints the ruler and a track for each thread. Bars show when it ran, and how much of that was compiling. The line
// below them shows its state where that was recorded, and its compiles and waits for compiles.

import { NONE } from "./capture.js";
import { byId, fitted, penFor, themeColour } from "./dom.js";
import { causeFill, fillOfCause, striped } from "./palette.js";
import { isExact } from "./pooling.js";
import { rowRange } from "./tally.js";

export const TRACK_PX = 24;
export const NAME_PX = 170;
const BIN_PX = 2;
const COMPILE_BAR_PX = 5;
const TICK_SPACING_PX = 110;
const MIN_FLAG_PX = 16;

let shownTracks = [];

/** Converts between times and places on the canvas. */
export function timeAxis({ state, series }, widthPx) {
  const [left, right] = state.left === NONE ? [0, series.durationNanos] : [state.left, state.right];
  const nanosPerPx = Math.max(1, right - left) / Math.max(1, widthPx - NAME_PX - 12);
  return {
    left,
    right,
    widthPx,
    nanosPerPx,
    xOf: (nanos) => NAME_PX + (nanos - left) / nanosPerPx,
    timeAt: (x) => Math.round(Math.min(right, Math.max(left, left + (x - NAME_PX) * nanosPerPx))),
  };
}

/** The weight in each bin of each track. A bin is no shorter than two periods, or busy threads would look striped. Pooled samples take whole steps. */
export function activityOf(capture, series, tracks, axis) {
  const leastNanos = Math.max(BIN_PX * axis.nanosPerPx, series.hasWaits ? 0 : 2 * series.periodNanos);
  const stepNanos = isExact(series, axis.left, axis.right) ? 0 : series.pooling.stepNanos;
  const binNanos = stepNanos ? Math.ceil(leastNanos / stepNanos) * stepNanos : leastNanos;
  const startNanos = stepNanos ? axis.left - (axis.left % stepNanos) : axis.left;
  const binCount = Math.floor((axis.right - startNanos) / binNanos) + 1;
  const [all, running, compiling] = [0, 1, 2].map(() => new Float64Array(tracks.length * binCount));
  const tracksByThread = new Int32Array(capture.threads.length).fill(NONE);
  tracks.forEach((thread, track) => {
    tracksByThread[thread] = track;
  });
  const { timesNanos, threads, contexts, weights, waits } = series.rows;
  const add = (row, bin, weight) => {
    const place = tracksByThread[threads[row]] * binCount + bin;
    all[place] += weight;
    running[place] += waits?.[row] ? 0 : weight;
    compiling[place] += contexts[row] === 0 || waits?.[row] ? 0 : weight;
  };
  // A wait lasts for its weight, and may have begun left of the axis.
  const [start, end] = rowRange(
    series.rows,
    series.hasWaits ? 0 : startNanos,
    stepNanos ? startNanos + binCount * binNanos - 1 : axis.right,
  );
  for (let row = start; row < end; row++) {
    const from = timesNanos[row] - startNanos;
    if (tracksByThread[threads[row]] === NONE) {
      continue;
    }
    if (!series.hasWaits || series.rows.samples[row] > 1) {
      if (from >= 0) {
        add(row, Math.floor(from / binNanos), weights[row]);
      }
      continue;
    }
    const to = from + weights[row];
    for (let bin = Math.max(0, Math.floor(from / binNanos)); bin < binCount && bin * binNanos < to; bin++) {
      add(row, bin, Math.min(to, (bin + 1) * binNanos) - Math.max(from, bin * binNanos));
    }
  }
  const peak = all.reduce((a, b) => Math.max(a, b), 1);
  return {
    startNanos,
    binNanos,
    binCount,
    all,
    running,
    compiling,
    full: series.isTime ? Math.min(peak, binNanos) : peak,
  };
}

/** The program's own marks: a dashed line across the tracks, below a flag on the ruler. A flag ends where the next begins. */
function paintMarks(tracksPen, rulerPen, marks, heightPx, axis) {
  const xOf = (mark) => Math.round(axis.xOf(mark.at));
  const inSight = marks.filter(({ at }) => at >= axis.left && at <= axis.right);
  inSight.forEach((mark, i) => {
    const x = xOf(mark);
    const roomPx = (i + 1 < inSight.length ? xOf(inSight[i + 1]) : axis.widthPx) - x - 8;
    const label = roomPx > MIN_FLAG_PX ? fitted(rulerPen, mark.name, Math.min(roomPx, NAME_PX)) : "";
    tracksPen.fillStyle = themeColour("text");
    for (let y = 0; y < heightPx; y += 6) {
      tracksPen.fillRect(x, y, 1, 4);
    }
    rulerPen.fillStyle = themeColour("text");
    rulerPen.fillRect(x, 3, label ? rulerPen.measureText(label).width + 7 : 1, 15);
    rulerPen.fillStyle = themeColour("card");
    rulerPen.fillText(label, x + 4, 11);
  });
}

/** Returns its pen. */
function paintRuler(axis) {
  const pen = penFor(byId("ruler"), byId("ruler").clientWidth, 18);
  const rough = TICK_SPACING_PX * axis.nanosPerPx;
  const step = [1, 2, 5, 10].map((k) => k * 10 ** Math.floor(Math.log10(rough))).find((nanos) => nanos >= rough);
  const [unit, unitNanos] = step >= 1e8 ? ["s", 1e9] : ["ms", 1e6];
  pen.font = "11px system-ui, sans-serif";
  pen.fillStyle = themeColour("muted");
  for (let tick = Math.ceil(axis.left / step); tick * step <= axis.right; tick++) {
    const x = Math.round(axis.xOf(tick * step));
    pen.fillRect(x, 5, 1, 13);
    if (x + 50 < axis.widthPx) {
      pen.fillText(`${Number(((tick * step) / unitNanos).toFixed(6))} ${unit}`, x + 4, 11);
    }
  }
  return pen;
}

function paintBins(pen, axis, activity, weights, track) {
  const floorY = (track + 1) * TRACK_PX - COMPILE_BAR_PX - 2;
  const tallestPx = TRACK_PX - COMPILE_BAR_PX - 5;
  for (let bin = 0; bin < activity.binCount; bin++) {
    const weight = weights[track * activity.binCount + bin];
    if (weight > 0) {
      const height = Math.max(2, Math.round(Math.min(1, weight / activity.full) * tallestPx));
      const [x, nextX] = [bin, bin + 1].map((edge) =>
        Math.max(NAME_PX, Math.round(axis.xOf(activity.startNanos + edge * activity.binNanos))),
      );
      pen.fillRect(x, floorY - height, Math.max(1, nextX - x), height);
    }
  }
}

/** Pairs of a label and its colour, for what this series' timeline shows. */
export function timelineLegend(capture, series) {
  const fill = (label) => causeFill(capture, label);
  const suspected = `repeating-linear-gradient(90deg, ${fill("suspected-compile")} 0 3px, transparent 3px 5px)`;
  const lateCauses = [...new Set(series.frames?.late.map(({ shade }) => shade))].sort();
  const entries = [
    !series.isAllWaiting && ["running", themeColour("activity")],
    (series.hasWaits || series.states.length > 0) && ["blocked", themeColour("blocked")],
    series.states.some(({ starved }) => starved.length > 0) && ["starved", themeColour("starved")],
    series.marks.length > 0 && ["mark", themeColour("text")],
    series.compileSamples > 0 && ["compile", fill("compile")],
    [...series.compiles, ...series.waits].some(({ isSuspected }) => isSuspected) && ["suspected-compile", suspected],
    series.waits.some(({ isSuspected }) => !isSuspected) && ["waited-for-compile", fill("waited-for-compile")],
  ].filter(Boolean);
  const ofFrames = lateCauses
    .map((cause) => [capture.palette.causes[cause].label, fillOfCause(capture, cause)])
    .filter(([label]) => !entries.some(([known]) => known === label));
  const hasPerhapsLost = series.frames?.late.some(({ isPerhapsLost }) => isPerhapsLost);
  return [...entries, ...(hasPerhapsLost ? [["perhaps lost", striped(themeColour("muted"))]] : []), ...ofFrames];
}

/** The line below each track. A wait is tied to the worker's track where it ends. */
function paintSpans(pen, capture, series, tracks, axis) {
  const topOf = (thread) => (tracks.indexOf(thread) + 1) * TRACK_PX - COMPILE_BAR_PX;
  const paint = ({ thread, from, to }, minPx, dashPx = Number.POSITIVE_INFINITY) => {
    if (tracks.includes(thread) && to >= axis.left && from <= axis.right) {
      const startX = axis.xOf(Math.max(axis.left, from));
      const endX = Math.max(startX + minPx, axis.xOf(Math.min(axis.right, to)));
      for (let x = startX; x < endX; x += dashPx + 2) {
        pen.fillRect(x, topOf(thread), Math.min(dashPx, endX - x), COMPILE_BAR_PX - 1);
      }
    }
  };
  const paintSteps = (thread, steps, colour) => {
    pen.fillStyle = themeColour(colour);
    for (let i = 0, to = 0; i < steps.length; i += 2) {
      const from = to + steps[i];
      to = from + steps[i + 1];
      paint({ thread, from, to }, 0);
    }
  };
  for (const { thread, blocked } of series.states) {
    paintSteps(thread, blocked, "blocked");
  }
  for (const isSuspected of [true, false]) {
    pen.fillStyle = causeFill(capture, isSuspected ? "suspected-compile" : "compile");
    for (const compile of series.compiles.filter((compile) => compile.isSuspected === isSuspected)) {
      paint(compile, 2, isSuspected ? 3 : undefined);
    }
  }
  for (const { thread, starved } of series.states) {
    paintSteps(thread, starved, "starved");
  }
  for (const wait of series.waits) {
    pen.fillStyle = causeFill(capture, wait.isSuspected ? "suspected-compile" : "waited-for-compile");
    paint(wait, 2, wait.isSuspected ? 3 : undefined);
    if (tracks.includes(wait.thread) && tracks.includes(wait.worker) && wait.to >= axis.left && wait.to <= axis.right) {
      const ys = [topOf(wait.thread), topOf(wait.worker)];
      pen.fillRect(axis.xOf(wait.to) - 2, Math.min(...ys), 2, Math.abs(ys[0] - ys[1]) + COMPILE_BAR_PX - 1);
    }
  }
}

/** Paints everything that a selection leaves as it is. */
export function paintTracks(capture, series, tracks, axis) {
  const pen = penFor(byId("tracks"), axis.widthPx, Math.max(1, tracks.length) * TRACK_PX);
  const activity = activityOf(capture, series, tracks, axis);
  const [line, busy, blocked, text, muted] = ["line", "activity", "blocked", "text", "muted"].map(themeColour);
  tracks.forEach((thread, track) => {
    const { name, tid, process } = capture.threads[thread];
    const middleY = (track + 0.5) * TRACK_PX + (process ? -4 : 1);
    pen.fillStyle = line;
    pen.fillRect(0, track * TRACK_PX, axis.widthPx, 1);
    pen.fillStyle = text;
    pen.fillText(fitted(pen, name, NAME_PX - 68), 10, middleY);
    pen.fillStyle = muted;
    pen.fillText(tid < 0 ? "" : tid, NAME_PX - 8 - pen.measureText(tid).width, middleY);
    pen.save();
    pen.font = "10px system-ui, sans-serif";
    pen.fillText(fitted(pen, process, NAME_PX - 18), 10, middleY + 11);
    pen.restore();
    pen.fillStyle = blocked;
    paintBins(pen, axis, activity, activity.all, track);
    pen.fillStyle = busy;
    paintBins(pen, axis, activity, activity.running, track);
    pen.fillStyle = causeFill(capture, "compile");
    paintBins(pen, axis, activity, activity.compiling, track);
  });
  paintSpans(pen, capture, series, tracks, axis);
  paintMarks(pen, paintRuler(axis), series.marks, tracks.length * TRACK_PX, axis);
}

/** Shows a range that is being dragged, until the next state is shown. */
export function previewRange(axis, thread, range) {
  showSelection(shownTracks, axis, { thread, ...range });
}

/** Lays a veil over what is not selected. It is made of elements, so the tracks are not painted again. */
export function showSelection(tracks, axis, { thread, from, to }) {
  shownTracks = tracks;
  const heightPx = tracks.length * TRACK_PX;
  const [topY, chosenPx] = thread === NONE ? [0, heightPx] : [tracks.indexOf(thread) * TRACK_PX, TRACK_PX];
  const [fromX, toX] =
    from === NONE
      ? [NAME_PX, axis.widthPx]
      : [from, to].map((nanos) => Math.min(axis.widthPx, Math.max(NAME_PX, axis.xOf(nanos))));
  byId("veil").style.height = `${heightPx}px`;
  byId("veil-tracks").style.borderWidth = `${topY}px 0 ${heightPx - topY - chosenPx}px`;
  Object.assign(byId("veil-times").style, {
    top: `${topY}px`,
    left: `${NAME_PX}px`,
    width: `${axis.widthPx - NAME_PX}px`,
    height: `${chosenPx}px`,
    borderWidth: `0 ${axis.widthPx - toX}px 0 ${fromX - NAME_PX}px`,
  });
  byId("range-edges").hidden = from === NONE;
  Object.assign(byId("range-edges").style, { left: `${fromX - 1}px`, width: `${toX - fromX + 2}px` });
}
