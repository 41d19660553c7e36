// The programs that the selection built, costliest first, and all that is known of the chosen one.

import { NONE } from "./capture.js";
import { element } from "./dom.js";
import { lateFramesOf, lateTable, ONE_RUN_ADVICE } from "./frames-panel.js";
import { counted, millis } from "./numbers.js";
import { compilingAmount, passesTable } from "./passes-panel.js";
import { shaderSelection, touchesRange } from "./state.js";
import { cutNote, described, MAX_ROWS, note, table } from "./table.js";

function shadersTable({ series: { shaders }, program: chosen }, go, programs) {
  const rows = programs.slice(0, MAX_ROWS).map((program) => {
    const shader = shaders.list.indexOf(program);
    const facts = [
      program.outcome,
      program.frames.length > 0 && counted(program.frames.length, "late frame"),
      program.pass,
    ];
    return {
      key: shader,
      cells: [
        described(program.name, [facts.filter(Boolean).join(" · ")]),
        `${program.isInferred ? "~" : ""}${millis(program.wallNanos)}`,
        shaders.hasFrames ? millis(program.stallNanos) : "-",
      ],
      title: program.callers,
      weight: program.wallNanos,
      isChosen: program === chosen,
      choose: () => go(shaderSelection(program === chosen ? NONE : shader)),
    };
  });
  return [
    rows.length > 0 ? table("shaders", ["Program", "wall ms", "in frames"], rows) : "",
    cutNote(programs.length, "programs"),
    programs.some(({ isInferred }) => isInferred)
      ? note("A ~ marks time that only the order of calls ties to the program.")
      : "",
  ];
}

function sourceViews({ sources }, program) {
  if (!sources) {
    const files = program.sources.map((name) => `shaders/${name}`).join(", ");
    return files
      ? [note(`Its sources are ${files} in the recording folder. The page holds them only with --with-sources.`)]
      : [];
  }
  return sources
    .filter(({ name }) => program.sources.includes(name))
    .map(({ name, text }) =>
      element("details", {}, element("summary", {}, `Source ${name}`), element("pre", { tabIndex: 0 }, text)),
    );
}

export function shadersPanel(scene, go) {
  const { series, program, state } = scene;
  if (!series.shaders) {
    return [
      note(
        series.runCount > 1
          ? `This side adds up ${series.runCount} runs. ${ONE_RUN_ADVICE}`
          : "This side names no programs. They are known in a folder that hotpass record made.",
      ),
    ];
  }
  if (program) {
    const sentences = [program.callers && `Asked for by ${program.callers}.`, program.advice].filter(Boolean);
    return [
      ...shadersTable(scene, go, [program]),
      element("p", { id: "shader-advice", className: "advice" }, sentences.join(" ")),
      ...lateTable(scene, go, lateFramesOf(scene)),
      ...sourceViews(series.shaders, program),
      ...passesTable(scene, go, compilingAmount(scene), "Pass or work"),
      note("Every view now shows this program alone. Choose it again, or press Esc, to list them all."),
    ];
  }
  const isSelected = (span) => (state.thread === NONE || span.thread === state.thread) && touchesRange(span, state);
  const isAll = state.thread === NONE && state.from === NONE;
  const programs = series.shaders.list.filter(({ spans }) => isAll || spans.some(isSelected));
  return [
    note(
      isAll
        ? series.shaders.answer
        : `${counted(programs.length, "program")} in this selection. Times are each one's whole.`,
    ),
    ...shadersTable(scene, go, programs),
    ...series.shaders.doubts.map(note),
  ];
}
