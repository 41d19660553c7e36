// Keeps the reader's place in the panel, whose rows are made anew for each state.

import { NONE } from "./capture.js";
import { byId } from "./dom.js";
import { addRowsInSight } from "./rows-in-sight.js";

/** What a panel lists. Choosing a frame, a program or a function opens what is, in effect, another panel. */
function subjectOf({ tab, series, process, frame, shader, thread, from, to, phase, fn, stack, zoom }) {
  const own = { passes: phase, functions: fn, stacks: zoom !== "" && stack }[tab];
  const selection = tab === "frames" && frame !== NONE ? [frame] : [shader, thread, from, to];
  return tab === "changes" ? tab : JSON.stringify([tab, series, process, own, selection]);
}

/** Rows come as they are scrolled to, and make room to scroll further. */
function scrollPanelTo(panel, scrollPx) {
  for (let heightPx = NONE; heightPx !== panel.scrollHeight; ) {
    heightPx = panel.scrollHeight;
    panel.scrollTop = scrollPx;
    addRowsInSight(panel);
  }
}

function revealOneOf(panel, rows) {
  const { top, bottom, height } = panel.getBoundingClientRect();
  const boxes = rows.map((row) => row.getBoundingClientRect());
  if (boxes.length > 0 && !boxes.some((box) => box.bottom > top && box.top < bottom)) {
    scrollPanelTo(panel, panel.scrollTop + boxes[0].top - top - height / 3);
  }
}

/** Returns the function that fills the panel for a state. */
export function placeKeeper(panel) {
  const placesBySubject = new Map();
  let shownSubject = "";
  let shownChoice = "";
  return (state, children) => {
    const focusedId = panel.contains(document.activeElement) ? document.activeElement.id : "";
    placesBySubject.set(shownSubject, { scrollPx: panel.scrollTop, focusedId });
    shownSubject = subjectOf(state);
    const place = placesBySubject.get(shownSubject);
    panel.replaceChildren(...children);
    scrollPanelTo(panel, place?.scrollPx ?? 0);
    const chosen = [...panel.querySelectorAll("tr[aria-current=true]")];
    const choice = chosen.map(({ id }) => id).join();
    if (choice !== shownChoice) {
      revealOneOf(panel, chosen);
    }
    shownChoice = choice;
    if (focusedId) {
      (byId(place?.focusedId || focusedId) ?? panel.querySelector("tbody tr"))?.focus({ preventScroll: true });
    }
  };
}
