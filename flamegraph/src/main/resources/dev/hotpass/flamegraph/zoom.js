// Widens one box to the whole graph.

import { createSvgElement, setAttributes, subtree } from "./graph.js";
import { fitLabel, MIN_COLUMNS } from "./labels.js";

const BASELINE_PIXELS = 12;

function columnsIn(graph, widthPixels) {
  const columns = Math.floor((widthPixels - 2 * graph.paddingPixels) / graph.columnPixels);
  return columns < MIN_COLUMNS ? 0 : columns;
}

function placeBox(graph, { box, x, width }, labelsByRow) {
  setAttributes(box.rect, { x, width });
  const columns = columnsIn(graph, width);
  const label = columns === 0 ? "" : fitLabel(box.frame.label, columns, labelsByRow[box.depth]);
  if (!box.text && label) {
    const y = Number(box.rect.getAttribute("y")) + BASELINE_PIXELS;
    box.text = box.element.appendChild(createSvgElement("text", { y }));
  }
  if (box.text) {
    box.text.setAttribute("x", x + graph.paddingPixels);
    box.text.textContent = label;
  }
}

function callersOf(graph, box) {
  const callers = new Set();
  for (let index = box.index - 1; index >= 0; index--) {
    if (graph.boxes[index].depth < box.depth - callers.size) {
      callers.add(graph.boxes[index]);
    }
  }
  return callers;
}

export function zoomTo(graph, top) {
  const callers = callersOf(graph, top);
  const inside = new Set(subtree(graph, top));
  const pixelsPerUnit = graph.widthPixels / top.span;
  const places = [];
  for (const box of graph.boxes) {
    box.element.classList.toggle("caller", callers.has(box));
    box.element.classList.toggle("outside", !callers.has(box) && !inside.has(box));
    if (box === top || callers.has(box)) {
      places.push({ box, x: graph.leftPixels, width: graph.widthPixels });
    } else if (inside.has(box)) {
      places.push({
        box,
        x: graph.leftPixels + (box.start - top.start) * pixelsPerUnit,
        width: box.span * pixelsPerUnit,
      });
    }
  }
  const labelsByRow = [];
  for (const { box } of places.filter(({ width }) => columnsIn(graph, width) > 0)) {
    labelsByRow[box.depth] ??= [];
    labelsByRow[box.depth].push(box.frame.label);
  }
  for (const place of places) {
    placeBox(graph, place, labelsByRow);
  }
}
