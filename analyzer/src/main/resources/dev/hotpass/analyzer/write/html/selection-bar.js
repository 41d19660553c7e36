// The pickers above the timeline, and the selection in words and as command-line flags.

import { NONE } from "./capture.js";
import { byId } from "./dom.js";
import { amountText, millis } from "./numbers.js";
import { remembering } from "./remembering.js";
import { NO_SELECTION } from "./state.js";

function flagsOf({ capture, series, state }) {
  const tid = capture.threads[state.thread]?.tid ?? NONE;
  const flags = [
    capture.series.length > 1 && !capture.changes && `--event ${series.label}`,
    tid !== NONE && `--tid ${tid}`,
    state.from !== NONE && `--time +${state.from / 1e6}ms,+${state.to / 1e6}ms`,
  ];
  return flags.filter(Boolean).join(" ");
}

/** Returns the function that shows a scene. */
export function selectionView(capture, go) {
  const [seriesPicker, threadPicker] = [byId("series"), byId("thread")];
  let state;
  byId("series-label").firstChild.textContent = capture.changes ? "Side" : "Event";
  seriesPicker.append(...capture.series.map((series, id) => new Option(series.label, id)));
  seriesPicker.disabled = capture.series.length === 1;
  seriesPicker.addEventListener("change", () =>
    go({ series: Number(seriesPicker.value), ...(capture.changes ? NO_SELECTION : {}) }),
  );
  threadPicker.addEventListener("change", () => go({ thread: Number(threadPicker.value) }));
  byId("clear").addEventListener("click", () => go(NO_SELECTION));
  const isMagnified = () =>
    state.left !== NONE && (state.from === NONE || (state.from === state.left && state.to === state.right));
  byId("magnify").addEventListener("click", () =>
    go(isMagnified() ? { left: NONE, right: NONE } : { left: state.from, right: state.to }),
  );
  const listThreads = remembering((series) => {
    threadPicker.replaceChildren(new Option(`all ${series.threads.length}`, NONE));
    for (const id of series.threads) {
      const { name, tid } = capture.threads[id];
      threadPicker.append(new Option(tid === NONE ? name : `${name} ${tid}`, id));
    }
  });
  return (scene) => {
    state = scene.state;
    listThreads(scene.series);
    seriesPicker.value = state.series;
    threadPicker.value = state.thread;
    const range = state.from === NONE ? "" : `, from ${millis(state.from)} to ${millis(state.to)} ms`;
    byId("selected").value = amountText(scene.series, scene.tally.whole) + range;
    byId("clear").hidden = state.from === NONE && state.thread === NONE;
    byId("magnify").hidden = state.from === NONE && state.left === NONE;
    byId("magnify").textContent = isMagnified() ? "Whole timeline" : "Magnify";
    const compileHint = scene.series.compiles.length > 0 ? " Compiles are orange and underlined; click one." : "";
    const hint = scene.series.isTimed ? `Drag to select a range.${compileHint}` : "";
    byId("flags").textContent = flagsOf(scene) || hint;
    byId("flags").classList.toggle("hint", !flagsOf(scene));
  };
}
