// The colours of boxes and of frames. Java sends them, so they are those of the SVG flame graph and the charts.

import { NONE } from "./capture.js";
import { themeColour } from "./dom.js";

export const DARK_LABEL = "#16181d";

export function layerFill({ palette, functions }, fn) {
  return fn === NONE ? palette.thread : palette.layers[functions.layers[fn]].fill;
}

/** The theme has its own colour for time starved, since the charts' dark grey is lost on a dark page. */
export function fillOfCause({ palette }, cause) {
  return palette.causes[cause].label === "starved" ? themeColour("starved") : palette.causes[cause].fill;
}

/** The background of what is only perhaps lost to a compile. */
export function striped(colour) {
  return `repeating-linear-gradient(${colour} 0 2px, transparent 2px 4px)`;
}

export function causeFill({ palette }, label) {
  return palette.causes.find((cause) => cause.label === label).fill;
}

export function changeFill({ palette: { changes, changeRatios } }, before, after) {
  const ratio = Math.max(before, after) / Math.min(before, after);
  const steps = [...changeRatios, Number.POSITIVE_INFINITY].filter((bound) => ratio >= bound).length;
  return changes[(changes.length >> 1) + (after > before ? steps : -steps)];
}

/** Pairs of a label and its colour. */
export function legendOf({ palette, functions, passes }, showsChange) {
  if (showsChange) {
    return ["less after", "about the same", "more after"].map((label, i) => [label, palette.changes[1 + 3 * i]]);
  }
  const used = new Set(functions.layers);
  const layers = palette.layers.filter((_, layer) => used.has(layer)).map(({ label, fill }) => [label, fill]);
  return passes.length > 0 ? [...layers, ["Pass", palette.pass]] : layers;
}
