// What surrounds the flame graph: its views, the chosen rows, the search and the legend.

import { NONE } from "./capture.js";
import { byId, element } from "./dom.js";
import { showsChange } from "./flame-paint.js";
import { sumOverNodes } from "./node-amounts.js";
import { amountText, percent } from "./numbers.js";
import { legendOf } from "./palette.js";

function chipsOf({ capture, state }, go) {
  const chips = [
    [capture.phases[state.phase]?.name, { phase: NONE, zoom: "" }],
    [capture.passes[state.pass]?.name, { pass: NONE, zoom: "" }],
    [capture.functions.shortNames[state.fn], { fn: NONE, zoom: "" }],
    [state.zoom && state.view !== "time" && "zoom", { zoom: "" }],
  ];
  return chips
    .filter(([label]) => label)
    .map(([label, change]) => element("button", { title: `Leave ${label}`, onclick: () => go(change) }, label));
}

function showMatched({ series, tally, matches }) {
  const amount = matches() && sumOverNodes(tally.below, matches());
  byId("matched").value = amount ? `${percent(amount.weight, tally.whole.weight)} match` : "";
  byId("matched").title = amount ? amountText(series, amount) : "";
}

/** Returns the function that shows a scene. */
export function flameBarView(go) {
  const query = byId("query");
  const views = [...byId("views").children];
  let shownQuery = "";
  for (const button of views) {
    button.addEventListener("click", () => go({ view: button.dataset.view, zoom: "" }));
  }
  // A whole search is one step of history, and not one a key.
  query.addEventListener("input", () => go({ q: query.value }, shownQuery !== "" && query.value !== ""));
  return (scene) => {
    for (const button of views) {
      button.ariaPressed = button.dataset.view === scene.state.view;
      button.disabled = button.dataset.view === "time" && !scene.series.isTimed;
    }
    shownQuery = scene.state.q;
    if (query.value !== shownQuery) {
      query.value = shownQuery;
    }
    byId("chips").replaceChildren(...chipsOf(scene, go));
    showMatched(scene);
    const entries = legendOf(scene.capture, showsChange(scene));
    byId("legend").replaceChildren(
      ...entries.flatMap(([label, fill]) => [element("i", { style: `background: ${fill}` }), label]),
    );
  };
}
