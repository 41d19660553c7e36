// Puts the results of the page's modules in a form that PageModulesTest.java can compare with Java's.

import { readFileSync } from "node:fs";
import { fitLabel, functionLabel } from "flamegraph/labels.js";
import { matchersFor } from "flamegraph/pattern.js";
import { loadCapture, NONE } from "page/capture.js";
import { sceneMaker } from "page/scene.js";
import { NO_FOCUS, NO_SELECTION, touchesRange } from "page/state.js";

export function searchHits(query, texts) {
  const { inName, inLibrary } = matchersFor(query);
  const hitsOf = (text) => [inName(text) && "name", inLibrary(text) && "library"].filter(Boolean).join(" ") || "-";
  return texts.map(hitsOf).join(",");
}

/** The labels of one row of boxes, which are all as wide. */
export function rowLabels(names, columns) {
  const labels = names.map(functionLabel);
  return labels.map((label) => fitLabel(label, columns, labels)).join("\n");
}

export function countTouched(spans, range) {
  return spans.filter((span) => touchesRange(span, range)).length;
}

async function opened(file) {
  const html = readFileSync(file, "utf8");
  globalThis.document = { getElementById: (id) => ({ textContent: html.match(`id="${id}"[^>]*>([^<]*)`)[1] }) };
  const capture = await loadCapture();
  return { capture, sceneOf: sceneMaker(capture) };
}

let report;

/** The samples of each box, by its graph and its path from the root, and of each function. */
export async function samplesShown(file, threadName, from, to) {
  report ??= await opened(file);
  const { functions, threads } = report.capture;
  const thread = threads.findIndex(({ name }) => name === threadName);
  const scene = report.sceneOf({
    series: 0,
    process: 0,
    ...NO_SELECTION,
    ...NO_FOCUS,
    phase: NONE,
    q: "",
    thread,
    from,
    to,
  });
  const samples = {};
  const addBelow = (tree, parent, path) => {
    for (const box of tree.childrenOf(parent)) {
      samples[`${path};${functions.names[box.fn]}`] = box.samples;
      addBelow(tree, box, `${path};${functions.names[box.fn]}`);
    }
  };
  addBelow(scene.callees(), scene.callees().root, "down");
  addBelow(scene.callers(), scene.callers().root, "up");
  const amounts = scene.functions();
  for (const column of ["self", "total"]) {
    for (const fn of amounts.keys.filter((key) => amounts[column].samples[key] > 0)) {
      samples[`${column};${functions.names[fn]}`] = amounts[column].samples[fn];
    }
  }
  return samples;
}
