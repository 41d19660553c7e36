// The keys that work anywhere on the page.

import { NONE } from "./capture.js";
import { byId } from "./dom.js";
import { compileSelection, NO_SELECTION } from "./state.js";

/** Undoes the narrowest choice that is in force. */
function stepOut(state) {
  const steps = [{ zoom: "" }, { fn: NONE }, { pass: NONE }, { phase: NONE }, { q: "" }, NO_SELECTION];
  return steps.find((step) => Object.entries(step).some(([name, value]) => state[name] !== value));
}

function changeForKey(capture, state, key) {
  const { compiles } = capture.series[state.series];
  const view = { 1: "down", 2: "up", 3: "time" }[key];
  if (view) {
    return { view, zoom: "" };
  }
  if (key === "[" || key === "]") {
    const order = (compile) => compile.from - state.from || compile.thread - state.thread;
    const compile =
      key === "]" ? compiles.find((c) => order(c) > 0) : compiles.findLast((c) => state.from === NONE || order(c) < 0);
    return compile && compileSelection(compile);
  }
  return key === "Escape" ? stepOut(state) : undefined;
}

export function listenForKeys(capture, currentState, go) {
  byId("show-keys").addEventListener("click", () => byId("keys").showModal());
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || byId("keys").open) {
      return;
    }
    if (event.target.matches("input, select")) {
      if (event.key === "Enter" && event.target.id === "query") {
        byId("flame").focus();
      }
    } else if (event.key === "/") {
      event.preventDefault();
      byId("query").focus();
      byId("query").select();
    } else if (event.key === "?") {
      byId("keys").showModal();
    } else {
      const change = changeForKey(capture, currentState(), event.key);
      if (change) {
        go(change);
      }
    }
  });
}
