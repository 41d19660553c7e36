// The colours of boxes: those of the SVG flame graph, which were chosen for readers with colour-blindness.

import { NONE } from "./capture.js";

export const DARK_LABEL = "#16181d";
export const PASS_FILL = "#4b2991";

const LAYER_FILLS = {
  Thread: "#d4d4d4",
  App: "#eedd88",
  Java: "#44bb99",
  System: "#99ddff",
  "GPU driver": "#77aadd",
  "Shader compiler": "#ee8866",
  Kernel: "#ffaabb",
};

/** From vanished to new. */
const CHANGE_FILLS = [
  "#4f9bcb",
  "#7db8da",
  "#aad1e7",
  "#d5e7f2",
  "#e6e6e6",
  "#fde0cd",
  "#f9bd9c",
  "#f09873",
  "#e3735a",
];
const UNCHANGED_STEP = 4;

export function layerFill(capture, fn) {
  return LAYER_FILLS[fn === NONE ? "Thread" : capture.layers[capture.functions.layers[fn]]];
}

export function changeFill(before, after) {
  const ratio = Math.max(before, after) / Math.min(before, after);
  const steps = [1.05, 1.25, 2, Number.POSITIVE_INFINITY].filter((bound) => ratio >= bound).length;
  return CHANGE_FILLS[UNCHANGED_STEP + (after > before ? steps : -steps)];
}

/** Pairs of a label and its colour. */
export function legendOf(capture, showsChange) {
  if (showsChange) {
    return ["less after", "about the same", "more after"].map((label, i) => [label, CHANGE_FILLS[1 + 3 * i]]);
  }
  const used = new Set(capture.functions.layers);
  const layers = capture.layers.filter((_, layer) => used.has(layer)).map((label) => [label, LAYER_FILLS[label]]);
  return capture.passes.length > 0 ? [...layers, ["Pass", PASS_FILL]] : layers;
}
