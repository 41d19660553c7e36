// The top of the page: the verdict, the capture's facts and its warnings, all worded by Java.

import { NONE } from "./capture.js";
import { byId, element } from "./dom.js";
import { remembering } from "./remembering.js";
import { compileSelection, frameSelection, NO_FOCUS } from "./state.js";

/** A comparison rests on both sides, so it shows the warnings of both. */
export function warningsOf({ changes, series: sides }, series) {
  if (!changes) {
    return series.warnings;
  }
  const labelled = sides.flatMap(({ label, warnings }) =>
    warnings
      .filter((warning) => !changes.warnings.includes(warning))
      .map((warning) => `(${sides.every((side) => side.warnings.includes(warning)) ? "both" : label}) ${warning}`),
  );
  return [...new Set([...changes.warnings, ...labelled])];
}

/** Several warnings may end in the same advice, which is given once. */
export function withoutRepeatedAdvice(warnings) {
  const given = new Set();
  return warnings.map((warning) =>
    warning
      .split(/(?<=\.) (?=[A-Z])/)
      .filter((sentence, place) => place === 0 || (!given.has(sentence) && given.add(sentence)))
      .join(" "),
  );
}

function waitsNote(capture, series) {
  if (series.hasWaits) {
    return series.isAllWaiting ? "" : "Times on this page include waits off the CPU.";
  }
  const hasMore = !capture.changes && capture.series.some(({ isAllWaiting }) => isAllWaiting);
  return hasMore ? "This page also holds waits off the CPU: choose them under Event." : "";
}

/** The main button leads to the worst late frame, or else to the compile that the verdict names. */
function showWorst({ frames, compiles }, go) {
  const worst = frames?.list.filter((frame) => frame.isLate).sort((a, b) => b.lengthNanos - a.lengthNanos)[0];
  const longest = compiles.find((compile) => compile.isLongest);
  const button = byId("show-longest");
  button.hidden = !worst && !longest;
  button.textContent = worst
    ? "Show the worst frame"
    : `Show the longest ${longest?.isSuspected ? "suspected " : ""}compile`;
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
  byId("more-facts").addEventListener("click", ({ target }) => {
    target.ariaExpanded = target.ariaExpanded !== "true";
    go({});
  });
  const show = remembering((series) => {
    const [headline, ...details] = (capture.changes ?? series).verdict;
    // Where frames are compared, the headline says what these would.
    const sides =
      capture.changes && !capture.changes.hasFrames
        ? capture.series.map((side) => element("div", {}, element("b", {}, `${side.label}: `), side.verdict[0]))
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
      element("div", {}, waitsNote(capture, series)),
      filters,
    );
    byId("facts").replaceChildren(
      ...series.facts.map(([name, value]) =>
        element("div", { title: value }, element("dt", {}, name), element("dd", {}, value)),
      ),
    );
    byId("warnings").replaceChildren(
      ...withoutRepeatedAdvice(warningsOf(capture, series)).map((warning) => element("li", {}, warning)),
    );
    showWorst(series, go);
  });
  return (scene) => show(capture.series[scene.state.series]);
}
