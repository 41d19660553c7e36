// The keys that work anywhere on the page.

import { NONE, seriesOf } from "./capture.js";
import { byId } from "./dom.js";
import { lateFrameBeside } from "./frame-strip.js";
import { compileSelection, frameSelection, NO_SELECTION } from "./state.js";

/** Undoes the narrowest choice that is in force. */
function stepOut(state) {
  const steps = [{ zoom: "" }, { fn: NONE }, { pass: NONE }, { phase: NONE }, { q: "" }, NO_SELECTION];
  return steps.find((step) => Object.entries(step).some(([name, value]) => state[name] !== value));
}

function changeForKey(capture, state, key) {
  const { compiles, frames } = seriesOf(capture, state);
  const view = { 1: "down", 2: "up", 3: "time" }[key];
  if (view) {
    return { view, zoom: "" };
  }
  if (frames && (key === "," || key === ".")) {
    const frame = lateFrameBeside(frames, state, key === "." ? 1 : -1);
    return frame && frameSelection(frames, frame);
  }
  if (key === "[" || key === "]") {
    const order = (compile) => compile.from - state.from || compile.thread - state.thread;
    const compile =
      key === "]" ? compiles.find((c) => order(c) > 0) : compiles.findLast((c) => state.from === NONE || order(c) < 0);
    return compile && { ...compileSelection(compile), shader: NONE };
  }
  return key === "Escape" ? stepOut(state) : undefined;
}

export function listenForKeys(capture, currentState, go) {
  byId("show-keys").addEventListener("click", () => byId("keys").showModal());
  document.addEventListener("keydown", (event) => {
    // Many keyboards type brackets with AltGr, which Windows reports as Ctrl and Alt, and a Mac types them with Option.
    const isTyped = event.getModifierState("AltGraph") || (event.altKey && "[]".includes(event.key));
    const isCovered = byId("keys").open || (event.key === "Escape" && document.querySelector(":popover-open"));
    if (((event.ctrlKey || event.altKey) && !isTyped) || event.metaKey || isCovered) {
      return;
    }
    if (event.target.matches("input")) {
      if (event.key === "Escape" || (event.key === "Enter" && event.target.id === "query")) {
        // The search stays, and a later Esc ends it.
        event.preventDefault();
        event.target.blur();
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
        // In a picker the key would also jump to an entry that starts with it.
        event.preventDefault();
        go(change);
      }
    }
  });
}
