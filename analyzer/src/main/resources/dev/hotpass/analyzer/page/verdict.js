// The top of the page: the verdict, the capture's facts and its warnings, all worded by Java.

import { NONE, seriesOf } from "./capture.js";
import { byId, element } from "./dom.js";
import { counted } from "./numbers.js";
import { remembering } from "./remembering.js";
import { compileSelection, frameSelection, NO_FOCUS } from "./state.js";

/** A comparison rests on both sides, so it shows the warnings of both. */
export function warningsOf({ changes, series: all }, series) {
  if (!changes) {
    return series.warnings;
  }
  const sides = all.slice(0, 2);
  const allOf = ({ doubt, warnings }) => (doubt ? [doubt, ...warnings] : warnings);
  const labelled = sides.flatMap((own) =>
    allOf(own)
      .filter((warning) => !changes.warnings.includes(warning))
      .map((warning) => `(${sides.every((side) => allOf(side).includes(warning)) ? "both" : own.label}) ${warning}`),
  );
  return [...new Set([...changes.warnings, ...labelled])];
}

function waitsNote(capture, series) {
  if (series.hasWaits) {
    return series.isAllWaiting ? "" : "Times on this page include waits off the CPU.";
  }
  const hasMore = !capture.changes && capture.series.some(({ isAllWaiting }) => isAllWaiting);
  return hasMore ? "This page also holds waits off the CPU: choose them under Event." : "";
}

/** What a long recording's page lacks, in any of its series. */
function omissionsOf({ series }) {
  const sentences = [...new Set(series.flatMap(({ omissions }) => omissions))];
  return sentences.length === 0 ? [] : [...sentences, "To see all of a part, give hotpass report a --time."];
}

function factsOf(series) {
  return series.facts.map(([name, value]) =>
    element("div", { title: value }, element("dt", {}, name), element("dd", {}, value)),
  );
}

/** Notes are folded away behind a button that counts them. */
function showNotes(notes) {
  byId("show-notes").hidden = notes.length === 0;
  byId("show-notes").textContent = counted(notes.length, "note");
  byId("warnings").replaceChildren(...notes.map((text) => element("li", {}, text)));
}

/** The main button leads to the late frame or the compile that Java blames. */
function showWorst({ frames, compiles, blamedName }, go) {
  const worst = frames?.late.find((frame) => frame.index === frames.worst);
  const longest = compiles.find((compile) => compile.isBlamed);
  const button = byId("show-longest");
  button.hidden = !worst && !longest;
  button.textContent = `Show ${worst ? "the worst frame" : blamedName}`;
  button.title = button.textContent;
  button.onclick = () =>
    go(
      worst
        ? frameSelection(frames, worst)
        : {
            ...NO_FOCUS,
            ...compileSelection(longest),
            phase: NONE,
            shader: NONE,
            tab: longest.isSuspected ? "functions" : "passes",
          },
    );
}

/** Returns the function that shows a scene. */
export function verdictView(capture, go) {
  const omissions = omissionsOf(capture);
  const show = remembering((series) => {
    const [headline, ...details] = capture.verdict ?? (capture.changes ?? series).verdict;
    // Where frames are compared, the headline says what these would.
    const sides =
      capture.changes && !capture.changes.hasFrames && !capture.verdict
        ? capture.series
            .slice(0, 2)
            .map((side) => element("div", {}, element("b", {}, `${side.label}: `), side.verdict[0]))
        : [];
    const filterText = capture.filters.map(({ text }) => text).join(" ");
    const filters =
      filterText &&
      element(
        "div",
        { id: "filters" },
        "This page holds only what these filters keep: ",
        element("code", {}, filterText),
      );
    byId("sentences").replaceChildren(
      element("strong", {}, headline),
      details.join(" "),
      ...sides,
      capture.changes ? "" : element("div", { id: "cure" }, series.cure),
      capture.changes ? "" : element("div", { id: "doubt" }, series.doubt),
      element("div", {}, waitsNote(capture, series)),
      filters,
      omissions.length > 0 ? "The recording is too long for one page. The notes say what was left out." : "",
    );
    byId("facts").replaceChildren(...factsOf(series));
    byId("all-facts").replaceChildren(...factsOf(series));
    showNotes([...omissions, ...warningsOf(capture, series)]);
    showWorst(series, go);
  });
  return (scene) => show(seriesOf(capture, scene.state));
}
