// Reads the drawn graph back from the document.

import { functionLabel, plainLabel } from "./labels.js";

export function createSvgElement(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  setAttributes(element, attributes);
  return element;
}

export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
}

function readFrame(element) {
  const { name, library, label = name, thread } = element.dataset;
  // A function of a comparison may lie in several libraries.
  return {
    name,
    libraries: [library, ...library.split(", ")],
    label: (thread === "" ? plainLabel : functionLabel)(label),
  };
}

function readBox(element, index, frames) {
  const [frame, depth, pruned, start, span, ...amount] = element.dataset.box.split(" ").map(Number);
  const [title, rect, text] = element.children;

  const tooltip = title.textContent.trimEnd();
  return { element, title, rect, text, tooltip, index, frame: frames[frame], depth, pruned, start, span, amount };
}

/** Boxes are in depth-first order. An amount is weight and samples, then the baseline's if there is one. */
export function readGraph() {
  const element = document.getElementById("boxes");
  const frames = Array.from(document.getElementById("frames").children, readFrame);
  const boxes = Array.from(element.children, (child, index) => readBox(child, index, frames));
  const boxesByElement = new Map(boxes.map((box) => [box.element, box]));
  return {
    element,
    frames,
    boxes,
    boxOf: (event) => boxesByElement.get(event.target.parentNode),
    unit: element.dataset.unit,
    divisor: Number(element.dataset.divisor ?? 1),
    leftPixels: Number(element.dataset.left),
    widthPixels: Number(element.dataset.width),
    columnPixels: Number(element.dataset.column),
    paddingPixels: Number(element.dataset.padding),
  };
}

/** The box and all the boxes that it calls. */
export function subtree(graph, top) {
  let end = top.index + 1;
  while (end < graph.boxes.length && graph.boxes[end].depth > top.depth) {
    end++;
  }
  return graph.boxes.slice(top.index, end);
}
