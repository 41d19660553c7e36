// The boxes of a flame graph. A box stands for a set of nodes of one function, and finds its children only when it is
// drawn, so the work follows what is on the screen.

import { NONE } from "./capture.js";
import { samplesAt, sumOverNodes, weightAt } from "./node-amounts.js";

export function heaviestFirst(boxes) {
  return boxes.sort((a, b) => b.weight - a.weight || a.fn - b.fn);
}

export function boxTree(whole, topBoxes, findChildren) {
  return {
    root: { ...whole, fn: NONE, node: 0, children: topBoxes },
    childrenOf: (box) => {
      box.children ??= findChildren(box);
      return box.children;
    },
  };
}

/** From the roots to what they call. `baseline` is the view of the other side of a comparison, if there is one. */
export function calleeTree({ nodes: { functions, ends } }, roots, below, baseline) {
  const boxesByFunction = new Map();
  const add = (node) => {
    const samples = samplesAt(below, node);
    if (samples > 0 || (baseline && samplesAt(baseline, node) > 0)) {
      const fn = functions[node];
      let box = boxesByFunction.get(fn);
      if (!box) {
        box = { fn, node, samples: 0, weight: 0, baselineWeight: 0, nodes: [], children: null };
        boxesByFunction.set(fn, box);
      }
      box.nodes.push(node);
      box.samples += samples;
      box.weight += weightAt(below, node);
      box.baselineWeight += baseline ? weightAt(baseline, node) : 0;
    }
  };
  const takeBoxes = () => {
    const boxes = [...boxesByFunction.values()].filter((box) => box.samples > 0);
    boxesByFunction.clear();
    return heaviestFirst(boxes);
  };
  const calleesOf = ({ nodes }) => {
    for (const node of nodes) {
      for (let child = node + 1; child < ends[node]; child = ends[child]) {
        add(child);
      }
    }
    return takeBoxes();
  };
  const merged = (nodes) => {
    nodes.forEach(add);
    return takeBoxes();
  };
  const baselineWeight = baseline ? sumOverNodes(baseline, roots).weight : 0;
  const topBoxes = roots[0] === 0 ? calleesOf({ nodes: [0] }) : merged(roots);
  return boxTree({ ...sumOverNodes(below, roots), baselineWeight }, topBoxes, calleesOf);
}
