// The timeline's pointer and keys: a drag selects a range, and a click a compile or a thread.

import { NONE, seriesOf, threadLabel } from "./capture.js";
import { waitText } from "./compiles-panel.js";
import { byId, swatches } from "./dom.js";
import { amountText, millis } from "./numbers.js";
import { listenForDrags, SLOP_PX } from "./range-drag.js";
import { remembering } from "./remembering.js";
import { compileSelection, NO_RANGE, waitSelection } from "./state.js";
import {
  NAME_PX,
  paintTracks,
  previewRange,
  showSelection,
  TRACK_PX,
  timeAxis,
  timelineLegend,
} from "./timeline-paint.js";
import { hideTooltip, showTooltip } from "./tooltip.js";

/** The picker reaches the other threads. */
const MAX_TRACKS = 48;

/** The range may leave a magnified timeline, which then follows it. */
function rangeAfterKey({ from, to }, { left, right }, durationNanos, key) {
  const [start, end] = from === NONE ? [left, right] : [from, to];
  const half = Math.max(1, (end - start) / 2);
  const steps = { ArrowLeft: [-1, -1], ArrowRight: [1, 1], "+": [0.5, -0.5], "=": [0.5, -0.5], "-": [-1, 1] }[key];
  if (!steps) {
    return null;
  }
  const length = Math.min(durationNanos, Math.max(0, end - start + (steps[1] - steps[0]) * half));
  const moved = Math.round(Math.max(0, Math.min(durationNanos - length, start + steps[0] * half)));
  return { from: moved, to: Math.min(durationNanos, moved + Math.round(length)) };
}

/** Returns the function that shows a scene. */
export function timelineView(go) {
  const [canvas, scroller] = [byId("tracks"), byId("tracks-scroll")];
  let scene;
  let axis;
  let tracks;

  const tracksOf = remembering((series, extra) => [
    ...series.threads.slice(0, MAX_TRACKS),
    ...(extra === NONE ? [] : [extra]),
  ]);
  const paintIfChanged = remembering(() => {
    byId("timeline-legend").replaceChildren(
      ...swatches(timelineLegend(scene.capture, seriesOf(scene.capture, scene.state))),
    );
    paintTracks(scene.capture, scene.series, tracks, axis);
  });

  const threadUnder = (event) => tracks[Math.floor(event.offsetY / TRACK_PX)] ?? NONE;

  /** A compile, a suspected one, or a wait, which has a `worker`. */
  function compileUnder(event) {
    const { compiles, waits } = scene.series;
    const onTrack = [...compiles, ...waits]
      .filter(({ thread }) => thread === threadUnder(event))
      .sort((a, b) => Number(Boolean(a.isSuspected)) - Number(Boolean(b.isSuspected)));
    const within = (slopPx) =>
      onTrack.find(
        ({ from, to }) => event.offsetX >= axis.xOf(from) - slopPx && event.offsetX <= axis.xOf(to) + slopPx,
      );
    return event.offsetX < NAME_PX - SLOP_PX ? undefined : (within(0) ?? within(SLOP_PX));
  }

  function click(event) {
    const span = compileUnder(event);
    if (span) {
      go("worker" in span ? waitSelection(span) : compileSelection(span));
    } else if (event.offsetX < NAME_PX) {
      go({ thread: threadUnder(event) === scene.state.thread ? NONE : threadUnder(event) });
    } else {
      go(NO_RANGE);
    }
  }

  function hover(event) {
    const compile = compileUnder(event);
    canvas.style.cursor = compile || event.offsetX < NAME_PX ? "pointer" : "text";
    if (compile && "worker" in compile) {
      showTooltip(event, [
        waitText(scene.capture, compile),
        `${millis(compile.stalledNanos)} ms`,
        `asked for by ${compile.caller}`,
      ]);
    } else if (compile) {
      const title = `${compile.isSuspected ? "Suspected compile in " : ""}${compile.compiler}${compile.isSuspected ? "" : " compile"}, ${millis(compile.from)} to ${millis(compile.to)} ms`;
      showTooltip(event, [
        title,
        threadLabel(scene.capture, compile.thread),
        amountText(scene.series, compile),
        `asked for by ${compile.caller}`,
      ]);
    } else if (event.offsetX < NAME_PX && threadUnder(event) !== NONE) {
      showTooltip(event, [threadLabel(scene.capture, threadUnder(event))]);
    } else {
      hideTooltip();
    }
  }

  listenForDrags(canvas, {
    timeAt: (x) => axis.timeAt(x),
    preview: (range) => previewRange(axis, scene.state.thread, range),
    select: go,
    click,
    hover,
  });
  canvas.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const track = Math.min(tracks.length - 1, tracks.indexOf(scene.state.thread) + step);
    const change = step
      ? { thread: tracks[track] ?? NONE }
      : rangeAfterKey(scene.asked, axis, scene.series.durationNanos, event.key);
    if (change && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      go(change);
    }
  });
  return (next) => {
    const { series, state } = next;
    const isNewThread = state.thread !== scene?.state.thread;
    scene = next;
    byId("timeline").hidden = !series.isTimed;
    if (series.isTimed) {
      tracks = tracksOf(series, series.threads.indexOf(state.thread) < MAX_TRACKS ? NONE : state.thread);
      canvas.style.height = `${tracks.length * TRACK_PX}px`;
      axis = timeAxis(scene, Math.max(1, canvas.clientWidth));
      paintIfChanged(
        tracks,
        axis.left,
        axis.right,
        axis.widthPx,
        devicePixelRatio,
        document.documentElement.dataset.theme,
      );
      showSelection(tracks, axis, state);
      if (isNewThread && state.thread !== NONE) {
        const topPx = tracks.indexOf(state.thread) * TRACK_PX;
        scroller.scrollTop = Math.max(topPx + TRACK_PX - scroller.clientHeight, Math.min(scroller.scrollTop, topPx));
      }
    }
  };
}
