// The late frames of the selection, and all that is known of the selected one.

import { NONE } from "./capture.js";
import { suggestedRule } from "./compiles-panel.js";
import { element } from "./dom.js";
import { causeCell, pathTables } from "./frame-path.js";
import { counted, millis, percent } from "./numbers.js";
import { compilingAmount, passesTable } from "./passes-panel.js";
import { frameSelection, NO_SELECTION, selectedFrame, touchesRange } from "./state.js";
import { cutNote, described, MAX_ROWS, note, table } from "./table.js";

export function lateTable({ capture, series: { frames }, state }, go, late, chosen) {
  const rows = late.slice(0, MAX_ROWS).map((frame) => {
    const isCut = frame !== chosen && state.from !== NONE && (frame.from < state.from || frame.to > state.to);
    const who =
      frame.programs.length > 0 && frame !== chosen
        ? frame.programs.map(({ name }) => name).join(", ")
        : frame.callers.join(" < ");
    const head = element("div", { className: "named" }, causeCell(capture, frame.cause), element("small", {}, who));
    return {
      key: frame.index,
      cells: [
        described(head, [frame.remark, isCut && "partly outside the range"]),
        String(frame.index),
        millis(frame.lengthNanos),
      ],
      title: frame.callers.join("\n"),
      weight: frame.lengthNanos,
      isChosen: frame === chosen,
      choose: () => go(frame === chosen ? NO_SELECTION : frameSelection(frames, frame)),
    };
  });
  return rows.length === 0
    ? []
    : [table("frames", ["Cause, and who", "frame", "ms"], rows), cutNote(late.length, "late frames")];
}

/** Those of the selected range and program, longest first. */
export function lateFramesOf({ series, program, state }) {
  return (series.frames?.list ?? [])
    .filter((frame) => frame.isLate && touchesRange(frame, state) && (!program || program.frames.includes(frame.index)))
    .sort((a, b) => b.lengthNanos - a.lengthNanos);
}

function frameDetails(scene, go, frame) {
  const parts = frame.parts
    .map((nanos, cause) => ({ nanos, cause }))
    .filter(({ nanos }) => nanos > 0)
    .sort((a, b) => b.nanos - a.nanos);
  const rows = parts.map(({ nanos, cause }) => ({
    key: cause,
    cells: [causeCell(scene.capture, cause), millis(nanos), percent(nanos, frame.lengthNanos)],
    weight: nanos,
  }));
  return [
    ...pathTables(scene, go, frame),
    frame.sentences.length > 0
      ? element("p", { id: "frame-advice", className: "advice" }, frame.sentences.join(" "))
      : "",
    ...(frame.path.some(({ isPossible }) => isPossible) ? suggestedRule(scene.series) : []),
    ...(scene.series.hasSlicesAlone ? [] : passesTable(scene, go, compilingAmount(scene), "Pass")),
    table("causes", ["The frame by cause", "ms", "share"], rows),
    note("Choose the frame again, or press Esc, to list them all."),
  ];
}

export function framesPanel(scene, go) {
  const { series, program, state } = scene;
  if (!series.frames) {
    return [note("This side has no frames. Give them with --frames, or for the side before with --base-frames.")];
  }
  const chosen = selectedFrame(series.frames, state);
  if (chosen?.isLate) {
    return [...lateTable(scene, go, [chosen], chosen), ...frameDetails(scene, go, chosen)];
  }
  if (chosen) {
    return [
      note(
        `Frame ${chosen.index} took ${millis(chosen.lengthNanos)} ms, and was on time. Press Esc to list the late ones.`,
      ),
    ];
  }
  const late = lateFramesOf(scene);
  const limits = [state.from !== NONE && "in this range", program && `held up by ${program.name}`].filter(Boolean);
  return [
    note(limits.length > 0 ? `${counted(late.length, "late frame")} ${limits.join(" and ")}.` : series.frames.answer),
    ...lateTable(scene, go, late),
  ];
}
