// What surrounds the flame graph: its views, the chosen rows, the search and the legend.

import { NONE } from "./capture.js";
import { byId, element, swatches } from "./dom.js";
import { showsChange } from "./flame-paint.js";
import { belowBoth, sumOverNodes } from "./node-amounts.js";
import { amountText, percent } from "./numbers.js";
import { legendOf } from "./palette.js";

function chipsOf({ capture, program, state }, go) {
  const chips = [
    [program?.name, { shader: NONE, zoom: "" }],
    [capture.phases[state.phase]?.name, { phase: NONE, zoom: "" }],
    [capture.passes[state.pass]?.name, { pass: NONE, zoom: "" }],
    [capture.functions.shortNames[state.fn], { fn: NONE, zoom: "" }],
    [state.zoom && state.view !== "time" && "zoom", { zoom: "" }],
  ];
  return chips
    .filter(([label]) => label)
    .map(([label, change]) => element("button", { title: `Leave ${label}`, onclick: () => go(change) }, label));
}

/** The share is of what the graph shows: the chosen function, pass or phase, or else the selection. */
function showMatched({ capture, series, state, tally, scope, matches, roots }) {
  const hasFunction = state.fn !== NONE;
  const amount =
    matches() && sumOverNodes(tally.below, hasFunction ? belowBoth(capture.nodes, roots(), matches()) : matches());
  const whole = amount && hasFunction ? sumOverNodes(tally.below, roots()) : scope;
  const name = hasFunction ? capture.functions.shortNames[state.fn] : scope.isNarrowed && scope.name;
  byId("matched").value = amount
    ? `${percent(amount.weight, whole.weight)} ${name ? `of ${name} matches` : "match"}`
    : "";
  byId("matched").title = amount ? amountText(series, amount) : "";
}

/** Returns the function that shows a scene. */
export function flameBarView(go) {
  const query = byId("query");
  const views = [...byId("views").children];
  /** The address that the last key of the search being typed led to. */
  let typedHash = null;
  for (const button of views) {
    button.addEventListener("click", () => go({ view: button.dataset.view, zoom: "" }));
  }
  // A whole search is one step of history, and not one a key.
  query.addEventListener("input", () => {
    go({ q: query.value }, typedHash === location.hash && query.value !== "");
    typedHash = query.value === "" ? null : location.hash;
  });
  query.addEventListener("blur", () => {
    typedHash = null;
  });
  return (scene) => {
    for (const button of views) {
      button.ariaPressed = button.dataset.view === scene.state.view;
      button.disabled = button.dataset.view === "time" && !scene.series.isTimed;
    }
    if (query.value !== scene.state.q) {
      query.value = scene.state.q;
    }
    byId("chips").replaceChildren(...chipsOf(scene, go));
    showMatched(scene);
    byId("legend").replaceChildren(...swatches(legendOf(scene.capture, showsChange(scene))));
  };
}
