// The tabs, and the one panel that is open.

import { changesPanel } from "./changes-panel.js";
import { compilesPanel } from "./compiles-panel.js";
import { byId } from "./dom.js";
import { framesPanel } from "./frames-panel.js";
import { functionsPanel } from "./functions-panel.js";
import { placeKeeper } from "./panel-place.js";
import { passesPanel } from "./passes-panel.js";
import { addRowsInSight } from "./rows-in-sight.js";
import { shadersPanel } from "./shaders-panel.js";
import { stacksPanel } from "./stacks-panel.js";

const PANELS = {
  changes: changesPanel,
  frames: framesPanel,
  shaders: shadersPanel,
  passes: passesPanel,
  compiles: compilesPanel,
  functions: functionsPanel,
  stacks: stacksPanel,
};

/** Returns the function that shows a scene. */
export function panelsView(capture, go) {
  const panel = byId("panel");
  const tabs = [...byId("tabs").children];
  // A trace without samples has no stacks to list or to draw.
  const hasSlicesAlone = capture.series.every((series) => series.hasSlicesAlone);
  document.body.classList.toggle("no-stacks", hasSlicesAlone);
  const fill = placeKeeper(panel);
  let shownKey = "";
  for (const button of tabs) {
    const { tab } = button.dataset;
    button.hidden =
      (tab === "changes" && !capture.changes) ||
      (tab === "frames" && !capture.series.some(({ frames }) => frames)) ||
      (tab === "shaders" && !capture.series.some(({ shaders }) => shaders)) ||
      (hasSlicesAlone && tab !== "frames" && tab !== "compiles");
    button.addEventListener("click", () => go({ tab }));
  }
  for (const type of ["scroll", "focusin"]) {
    panel.addEventListener(type, () => addRowsInSight(panel));
  }
  new ResizeObserver(() => addRowsInSight(panel)).observe(panel);
  return (scene) => {
    const { tab, zoom, view, left, right, ...rest } = scene.asked;
    // Laying a table out takes longer than a zoom does, and only the list of stacks shows the zoom.
    const key = JSON.stringify([tab, rest, tab === "stacks" && zoom, document.documentElement.dataset.theme]);
    if (key === shownKey) {
      return;
    }
    shownKey = key;

    for (const button of tabs) {
      button.ariaPressed = button.dataset.tab === tab;
    }
    fill(scene.asked, PANELS[tab](scene, go));
  };
}
