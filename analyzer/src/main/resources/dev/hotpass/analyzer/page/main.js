// One loop: an action changes the fragment, the fragment gives a scene, and every view shows that scene.

import { loadCapture } from "./capture.js";
import { byId } from "./dom.js";
import { flameView } from "./flame.js";
import { flameBarView } from "./flame-bar.js";
import { frameStripView } from "./frame-strip.js";
import { listenForKeys } from "./keys.js";
import { panelsView } from "./panels.js";
import { sceneMaker } from "./scene.js";
import { selectionView } from "./selection-bar.js";
import { changed, readState, writeState } from "./state.js";
import { followTheme } from "./theme.js";
import { timelineView } from "./timeline.js";
import { hideTooltip } from "./tooltip.js";
import { verdictView } from "./verdict.js";

function explore(capture) {
  const sceneOf = sceneMaker(capture);
  const currentState = () => readState(capture);
  const go = (change, replacesHistory = false) => {
    writeState(capture, changed(currentState(), change), replacesHistory);
    render();
  };
  // The flame graph comes last, since it takes the room that the others leave.
  const views = [
    verdictView(capture, go),
    selectionView(capture, go),
    timelineView(go),
    frameStripView(go),
    panelsView(capture, go),
    flameBarView(go),
    flameView(go),
  ];

  function render() {
    const scene = sceneOf(currentState());
    hideTooltip();
    for (const show of views) {
      show(scene);
    }
  }

  listenForKeys(capture, currentState, go);
  addEventListener("hashchange", render);
  addEventListener("resize", render);
  followTheme(render);
  document.body.dataset.ready = "true";
}

loadCapture()
  .then(explore)
  .catch((failure) => {
    byId("sentences").textContent = `This report cannot be shown: ${failure}. Copy it again, or use a newer browser.`;
    throw failure;
  });
