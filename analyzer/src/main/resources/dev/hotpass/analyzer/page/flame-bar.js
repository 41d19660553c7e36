// What surrounds the flame graph: its views, the chosen rows, the search and the legend.

import { NONE, threadLabel } from "./capture.js";
import { byId, element, swatches } from "./dom.js";
import { showsChange } from "./flame-paint.js";
import { belowBoth, nodesBelow, sumOverNodes } from "./node-amounts.js";
import { amountText, percent } from "./numbers.js";
import { legendOf } from "./palette.js";

function chipsOf({ capture, program, state, zoom }, go) {
  const chips = [
    [program?.name, { shader: NONE, zoom: "" }],
    [capture.phases[state.phase]?.name, { phase: NONE, zoom: "" }],
    [capture.passes[state.pass]?.name, { pass: NONE, zoom: "" }],
    [capture.functions.shortNames[state.fn], { fn: NONE, zoom: "" }],
    [zoom && state.view !== "time" && "zoom", { zoom: "" }],
  ];
  return chips
    .filter(([label]) => label)
    .map(([label, change]) => element("button", { title: `Leave ${label}`, onclick: () => go(change) }, label));
}

/** Time order draws one thread, and all its functions. */
function matchedInChart({ capture, chart, matches }) {
  const { thread, shown, series } = chart();
  const holds = nodesBelow(capture.nodes, matches());
  const [amount, whole] = [0, 1].map(() => ({ samples: 0, weight: 0 }));
  for (const row of shown) {
    whole.weight += series.rows.weights[row];
    amount.weight += holds[series.rows.nodes[row]] * series.rows.weights[row];
    amount.samples += holds[series.rows.nodes[row]] * series.rows.samples[row];
  }
  return { amount, whole, name: threadLabel(capture, thread) };
}

/** The share is of what the graph shows: the chosen function, pass or phase, or else the selection. */
function matchedInGraph({ capture, state, tally, scope, matches, roots }) {
  return state.fn === NONE
    ? { amount: sumOverNodes(tally.below, matches()), whole: scope, name: scope.isNarrowed && scope.name }
    : {
        amount: sumOverNodes(tally.below, belowBoth(capture.nodes, roots(), matches())),
        whole: sumOverNodes(tally.below, roots()),
        name: capture.functions.shortNames[state.fn],
      };
}

function showMatched(scene) {
  const { capture, series, state } = scene;
  const output = Object.assign(byId("matched"), { value: "", title: "" });
  const isInTimeOrder = state.view === "time";
  if (scene.matches() && !(isInTimeOrder && scene.chart().isPooled)) {
    const { amount, whole, name } = (isInTimeOrder ? matchedInChart : matchedInGraph)(scene);
    output.title = amountText(series, amount);
    output.value =
      capture.changes && amount.samples === 0 && /\[\+[0-9a-f]+\]/.test(state.q)
        ? "Builds differ in addresses: search for the library"
        : `${percent(amount.weight, whole.weight)} ${name ? `of ${name} matches` : "match"}`;
  }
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
