// The pickers, and the selection in words and as command-line flags.

import { NONE, seriesOf, threadLabel } from "./capture.js";
import { byId } from "./dom.js";
import { flagsOf, focusFlags } from "./flags.js";
import { amountText, millis } from "./numbers.js";
import { remembering } from "./remembering.js";
import { NO_SELECTION } from "./state.js";
import { waitingWeight } from "./tally.js";

function selectionText(scene) {
  const { series, program, asked, state, tally } = scene;
  const isWidened = asked.from !== state.from || asked.to !== state.to;
  return [
    amountText(series, tally.whole),
    series.hasWaits && !series.isAllWaiting ? ` (${millis(waitingWeight(scene))} ms of it waiting)` : "",
    program ? `, in program ${program.name}` : "",
    series.runCount > 1 ? `, summed over ${series.runCount} runs` : "",
    state.from === NONE ? "" : `, ${isWidened ? "widened, " : ""}from ${millis(state.from)} to ${millis(state.to)} ms`,
  ].join("");
}

/** Returns the function that shows a scene. */
export function selectionView(capture, go) {
  const [seriesPicker, threadPicker] = [byId("series"), byId("thread")];
  let state;
  byId("series-label").firstChild.textContent = capture.changes ? "Side" : "Event";
  seriesPicker.append(
    ...capture.series.map(
      (series, id) => new Option(series.isAllWaiting && !capture.changes ? "waiting, off the CPU" : series.label, id),
    ),
  );
  seriesPicker.disabled = capture.series.length === 1;
  seriesPicker.addEventListener("change", () =>
    go({ series: Number(seriesPicker.value), ...(capture.changes ? NO_SELECTION : {}) }),
  );
  const { processes } = capture.series[0];
  byId("process-label").hidden = processes.length === 1;
  byId("process").append(
    ...processes.map(({ frames }, id) => new Option(frames ? `${frames.lostCount} lost: ${frames.process}` : "", id)),
  );
  byId("process").addEventListener("change", ({ target }) =>
    go({ ...NO_SELECTION, process: Number(target.value), tab: "frames" }),
  );
  threadPicker.addEventListener("change", () => go({ thread: Number(threadPicker.value) }));
  byId("clear").addEventListener("click", () => go(NO_SELECTION));
  byId("flags").addEventListener("focus", () => byId("flags").select());
  const isMagnified = () =>
    state.left !== NONE && (state.from === NONE || (state.from === state.left && state.to === state.right));
  byId("magnify").addEventListener("click", () =>
    go(isMagnified() ? { left: NONE, right: NONE } : { left: state.from, right: state.to }),
  );
  const listThreads = remembering((series) => {
    threadPicker.replaceChildren(new Option(`all ${series.threads.length}`, NONE));
    for (const id of series.threads) {
      threadPicker.append(new Option(threadLabel(capture, id), id));
    }
  });
  let scene;
  const focusOf = remembering(() => (scene.scope.isNarrowed ? focusFlags(scene) : []));
  return (next) => {
    scene = next;
    state = scene.state;
    listThreads(seriesOf(capture, state));
    byId("process").value = state.process;
    seriesPicker.value = state.series;
    threadPicker.value = state.thread;
    byId("selected").value = selectionText(scene);
    byId("selected").title = byId("selected").value;
    byId("clear").disabled = state.from === NONE && state.thread === NONE && state.shader === NONE;
    byId("magnify").disabled = state.from === NONE && state.left === NONE;
    byId("magnify").ariaPressed = isMagnified();
    const focus = focusOf(scene.tally);
    byId("flags").value = flagsOf(scene, focus);
    byId("flags-gap").value = focus ? "" : `No flag keeps just ${scene.scope.name}.`;
  };
}
