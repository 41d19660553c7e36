// The strip above the timeline: a bar for each frame, where it lies in time and as high as it was long.

import { NONE } from "./capture.js";
import { byId, penFor, themeColour } from "./dom.js";
import { millis } from "./numbers.js";
import { fillOfCause } from "./palette.js";
import { listenForDrags } from "./range-drag.js";
import { remembering } from "./remembering.js";
import { frameSelection, selectedFrame } from "./state.js";
import { NAME_PX, previewRange, timeAxis } from "./timeline-paint.js";
import { hideTooltip, showTooltip } from "./tooltip.js";

const STRIP_PX = 46;
const MIN_LATE_BAR_PX = 3;
const STRIPE_PX = 2;

/** Heights go by the square root, or one long stall would flatten the budget's line and all the other frames. */
function heightScale({ list, budgetNanos }) {
  const longestNanos = list.reduce((most, frame) => Math.max(most, frame.lengthNanos), 2 * budgetNanos);
  return (nanos) => Math.max(1, Math.sqrt(nanos / longestNanos) * (STRIP_PX - 6));
}

function barOf(axis, frame) {
  const x = axis.xOf(Math.max(axis.left, frame.from));
  return { x, width: Math.max(frame.isLate ? MIN_LATE_BAR_PX : 1, axis.xOf(Math.min(axis.right, frame.to)) - x - 1) };
}

function isInSight(axis, frame) {
  return frame.to >= axis.left && frame.from <= axis.right;
}

/** Paints what a selection leaves as it is, on a canvas of its own: an hour of play has 200,000 bars. */
function paintedBars({ capture, series: { frames }, program }, axis) {
  const canvas = document.createElement("canvas");
  const pen = penFor(canvas, axis.widthPx, STRIP_PX);
  const heightOf = heightScale(frames);
  const [onTime, text, muted] = ["activity", "text", "muted"].map(themeColour);
  const inSight = frames.list.filter((frame) => isInSight(axis, frame));
  // Frames may overlap, so a shorter one is painted over a longer one, with an edge between them.
  const late = inSight.filter(({ isLate }) => isLate).sort((a, b) => b.lengthNanos - a.lengthNanos);
  for (const frame of [...inSight.filter(({ isLate }) => !isLate), ...late]) {
    const { x, width } = barOf(axis, frame);
    pen.globalAlpha = program && !program.frames.includes(frame.index) ? 0.3 : 1;
    if (frame.isLate) {
      pen.clearRect(x, STRIP_PX - heightOf(frame.lengthNanos) - 1, width, 1);
    }
    pen.fillStyle = frame.isLate ? fillOfCause(capture, frame.shade) : frame.isUnlisted ? muted : onTime;
    const heightPx = heightOf(frame.lengthNanos);
    pen.fillRect(x, STRIP_PX - heightPx, width, heightPx);
    for (let y = 2 * STRIPE_PX; frame.isPerhapsLost && y < heightPx; y += 2 * STRIPE_PX) {
      pen.clearRect(x, STRIP_PX - y, width, STRIPE_PX);
    }
  }
  pen.globalAlpha = 1;
  const budgetY = Math.round(STRIP_PX - heightOf(frames.budgetNanos));
  const label = `${millis(frames.budgetNanos)} ms`;
  pen.fillStyle = text;
  pen.fillRect(NAME_PX, budgetY, axis.widthPx - NAME_PX, 1);
  pen.fillText("Frames", 10, STRIP_PX / 2);
  pen.fillStyle = muted;
  pen.fillText(label, NAME_PX - 8 - pen.measureText(label).width, Math.min(STRIP_PX - 7, budgetY));
  return canvas;
}

function paintStrip(canvas, bars, chosen, axis) {
  const pen = penFor(canvas, axis.widthPx, STRIP_PX);
  pen.drawImage(bars, 0, 0, axis.widthPx, STRIP_PX);
  if (chosen && isInSight(axis, chosen)) {
    const { x, width } = barOf(axis, chosen);
    pen.strokeStyle = themeColour("accent");
    pen.lineWidth = 2;
    pen.strokeRect(x - 1, 1, width + 2, STRIP_PX - 2);
  }
}

/** The next or previous late frame from the selection. Frames that start together go by their numbers. */
export function lateFrameBeside(frames, state, step) {
  const order = (a, b) => a.from - b.from || a.index - b.index;
  const late = frames.late.toSorted(order);
  const here = selectedFrame(frames, state) ?? { from: state.from, index: NONE };
  return step > 0
    ? late.find((frame) => order(frame, here) > 0)
    : late.findLast((frame) => state.from === NONE || order(frame, here) < 0);
}

/**
 * The frame whose bar shows at a point. A late frame is narrow beside a long capture, so it wins over its neighbours.
 * Among bars that overlap it is the shortest that reaches the point, or else the tallest.
 */
function frameAt(frames, axis, x, y) {
  const heightOf = heightScale(frames);
  const within = (list, slopPx) =>
    list.filter(({ from, to }) => x >= axis.xOf(from) - slopPx && x <= axis.xOf(to) + slopPx);
  const { late } = frames;
  const near =
    [within(late, 0), within(late, MIN_LATE_BAR_PX), within(frames.list, 0), within(frames.list, 1)].find(
      (list) => list.length > 0,
    ) ?? [];
  near.sort((a, b) => a.lengthNanos - b.lengthNanos);
  return near.find((frame) => STRIP_PX - heightOf(frame.lengthNanos) <= y) ?? near.at(-1);
}

/** Returns the function that shows a scene. */
export function frameStripView(go) {
  const canvas = byId("strip");
  let scene;
  let axis;
  const barsOf = remembering(() => paintedBars(scene, axis));
  const choose = (frame) =>
    frame &&
    go({
      ...frameSelection(scene.series.frames, frame),
      left: scene.state.left,
      right: scene.state.right,
    });

  const frameUnder = ({ offsetX, offsetY }) =>
    offsetX < NAME_PX - MIN_LATE_BAR_PX ? undefined : frameAt(scene.series.frames, axis, offsetX, offsetY);

  function hover(event) {
    const frame = frameUnder(event);
    canvas.style.cursor = frame ? "pointer" : "";
    const cause = frame?.isLate
      ? scene.capture.palette.causes[frame.cause].label
      : frame?.isUnlisted
        ? "late"
        : "on time";
    return frame
      ? showTooltip(event, [
          `Frame ${frame.index}, ${millis(frame.lengthNanos)} ms`,
          cause,
          frame.remark,
          frame.callers?.join(" < "),
        ])
      : hideTooltip();
  }

  listenForDrags(canvas, {
    timeAt: (x) => axis.timeAt(x),
    preview: (range) => previewRange(axis, scene.state.thread, range),
    select: go,
    click: (event) => choose(frameUnder(event)),
    hover,
  });
  canvas.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && !event.altKey && !event.metaKey) {
      event.preventDefault();
      choose(lateFrameBeside(scene.series.frames, scene.asked, step));
    }
  });
  return (next) => {
    scene = next;
    canvas.hidden = !scene.series.frames;
    if (scene.series.frames) {
      // The tracks may have a scroll bar, and the strip must line up with them.
      axis = timeAxis(scene, Math.max(1, byId("tracks").clientWidth));
      canvas.style.width = `${axis.widthPx}px`;
      const { theme } = document.documentElement.dataset;
      const bars = barsOf(scene.series, axis.left, axis.right, axis.widthPx, devicePixelRatio, theme);
      paintStrip(canvas, bars, selectedFrame(scene.series.frames, scene.asked), axis);
    }
  };
}
