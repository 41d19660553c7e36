// Widens one box to the whole graph.

import { createSvgElement, setAttributes, subtree } from "./graph.js";
import { fitLabel } from "./labels.js";

const BASELINE_PIXELS = 12;

function placeBox(graph, box, x, width) {
  setAttributes(box.rect, { x, width });
  const label = fitLabel(graph, box.frame, width);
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
  for (const box of graph.boxes) {
    box.element.classList.toggle("caller", callers.has(box));
    box.element.classList.toggle("outside", !callers.has(box) && !inside.has(box));
    if (box === top || callers.has(box)) {
      placeBox(graph, box, graph.leftPixels, graph.widthPixels);
    } else if (inside.has(box)) {
      placeBox(graph, box, graph.leftPixels + (box.start - top.start) * pixelsPerUnit, box.span * pixelsPerUnit);
    }
  }
}
