// The top of the page: the verdict, the capture's facts and its warnings, all worded by Java.

import { NONE } from "./capture.js";
import { byId, element } from "./dom.js";
import { remembering } from "./remembering.js";
import { compileSelection, NO_FOCUS } from "./state.js";

/** Returns the function that shows a scene. */
export function verdictView(capture, go) {
  byId("more-facts").addEventListener("click", ({ target }) => {
    target.ariaExpanded = target.ariaExpanded !== "true";
    go({});
  });
  const show = remembering((series) => {
    const [headline, ...details] = (capture.changes ?? series).verdict;
    const sides = capture.changes
      ? capture.series.map((side) => element("div", {}, element("b", {}, `${side.label}: `), side.verdict[0]))
      : [];
    byId("sentences").replaceChildren(element("strong", {}, headline), details.join(" "), ...sides);
    byId("facts").replaceChildren(
      ...series.facts.map(([name, value]) =>
        element("div", { title: value }, element("dt", {}, name), element("dd", {}, value)),
      ),
    );
    byId("warnings").replaceChildren(...series.warnings.map((warning) => element("li", {}, warning)));
    const longest = series.compiles.find((compile) => compile.isLongest);
    byId("show-longest").hidden = !longest;
    byId("show-longest").onclick = () => go({ ...NO_FOCUS, ...compileSelection(longest), phase: NONE, tab: "passes" });
  });
  return (scene) => show(scene.series);
}
