// The late frames of the selection, and all that is known of the selected one.

import { NONE } from "./capture.js";
import { suggestedRule } from "./compiles-panel.js";
import { element } from "./dom.js";
import { causeCell, pathTables } from "./frame-path.js";
import { counted, grouped, millis, percent } from "./numbers.js";
import { fillOfCause } from "./palette.js";
import { compilingAmount, passesTable } from "./passes-panel.js";
import { frameSelection, NO_SELECTION, selectedFrame, touchesRange } from "./state.js";
import { cutNote, described, MAX_ROWS, note, table } from "./table.js";

export const ONE_RUN_ADVICE = "Choose one of them under Side, or click a row of Changes.";

export function lateTable({ capture, series: { frames }, state }, go, late, chosen) {
  const rows = late.slice(0, MAX_ROWS).map((frame) => {
    const isCut = frame !== chosen && state.from !== NONE && (frame.from < state.from || frame.to > state.to);
    const who =
      frame.programs.length > 0 && frame !== chosen
        ? frame.programs.map(({ name }) => name).join(", ")
        : [frame.waitedFor, ...frame.callers].filter(Boolean).join(" < ");
    const cause = causeCell(capture, frame.cause, frame.isPerhapsLost);
    const head = element(
      "div",
      { className: frame.isPerhapsLost ? "named perhaps" : "named" },
      cause,
      element("small", {}, who),
    );
    return {
      key: frame.index,
      cells: [
        described(head, [frame.remark, isCut && "partly outside the range"]),
        String(frame.index),
        millis(frame.lengthNanos),
      ],
      title: frame.callers.join("\n"),
      weight: frame.lengthNanos,
      fill: fillOfCause(capture, frame.shade),
      isChosen: frame === chosen,
      choose: () => go(frame === chosen ? NO_SELECTION : frameSelection(frames, frame)),
    };
  });
  return rows.length === 0
    ? []
    : [table("frames", ["Cause, and who", "frame", "ms"], rows), cutNote(late.length, "late frames")];
}

/** Those of the selected range and program: first those lost to compiles, and each kind longest first. */
export function lateFramesOf({ series, program, state }) {
  return (series.frames?.late ?? [])
    .filter((frame) => touchesRange(frame, state) && (!program || program.frames.includes(frame.index)))
    .sort((a, b) => b.isLost - a.isLost || b.lengthNanos - a.lengthNanos);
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
    fill: fillOfCause(scene.capture, cause),
  }));
  const hasSuspects = parts.some(({ cause }) => scene.capture.palette.causes[cause].label === "suspected-compile");
  const hasOwnSamples = !scene.series.hasSlicesAlone && scene.state === scene.asked;
  return [
    ...pathTables(scene, go, frame),
    frame.sentences.length > 0
      ? element("p", { id: "frame-advice", className: "advice" }, frame.sentences.join(" "))
      : "",

    ...(hasOwnSamples ? passesTable(scene, go, compilingAmount(scene), "Pass or work") : []),
    scene.state === scene.asked
      ? ""
      : note("The page had no room for this frame's own samples, so the graph shows a wider range."),
    table("causes", ["The frame by cause", "ms", "share"], rows),
    ...(hasSuspects ? suggestedRule(scene.series) : []),
    note("Choose the frame again, or press Esc, to list them all."),
  ];
}

export function framesPanel(scene, go) {
  const { series, program, state } = scene;
  if (!series.frames) {
    return [
      note(
        series.runCount > 1
          ? `This side adds up ${series.runCount} runs. ${ONE_RUN_ADVICE}`
          : "This side has no frames. Give them with --frames, or for the side before with --base-frames.",
      ),
    ];
  }
  const chosen = selectedFrame(series.frames, scene.asked);
  if (chosen?.isLate) {
    return [...lateTable(scene, go, [chosen], chosen), ...frameDetails(scene, go, chosen)];
  }
  if (chosen) {
    const verdict = chosen.isUnlisted ? "was late, but the page had no room to say why" : "was on time";
    return [
      note(
        `Frame ${chosen.index} took ${millis(chosen.lengthNanos)} ms, and ${verdict}. Press Esc to list the late ones.`,
      ),
    ];
  }
  const late = lateFramesOf(scene);
  const limits = [state.from !== NONE && "in this range", program && `held up by ${program.name}`].filter(Boolean);
  return [
    note(limits.length > 0 ? `${counted(late.length, "late frame")} ${limits.join(" and ")}.` : series.frames.answer),
    series.frames.lateCount > series.frames.late.length
      ? note(
          `The page lists only ${grouped(series.frames.late.length)} of all late frames. The others are dark bars in the strip.`,
        )
      : "",
    ...lateTable(scene, go, late),
  ];
}
