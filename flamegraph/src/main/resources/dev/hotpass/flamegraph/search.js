// Marks the boxes whose name or library matches, and adds up their share.

import { describeAmount, percent } from "./figures.js";
import { subtree } from "./graph.js";
import { matchersFor } from "./pattern.js";

/** Counts a stack once, however many of its frames match. The sum is exact unless a match may be left out. */
function sumMatches(boxes, isMatch) {
  const amount = boxes[0].amount.map(() => 0);
  let exact = true;
  let matchDepth = Infinity;
  for (const box of boxes) {
    if (box.depth > matchDepth) {
      continue;
    }
    if (isMatch(box)) {
      matchDepth = box.depth;
      box.amount.forEach((value, column) => {
        amount[column] += value;
      });
    } else {
      matchDepth = Infinity;
      exact &&= !box.pruned;
    }
  }
  return { amount, bound: exact ? "" : "at least " };
}

/** In a difference, the box may be on one side only. */
function shareOfZoomed(part, whole) {
  if (whole.length === 2) {
    return `${percent(part[0], whole[0])} of the zoomed box`;
  }
  const sides = [
    whole[2] > 0 && `${percent(part[2], whole[2])} before`,
    whole[0] > 0 && `${percent(part[0], whole[0])} after`,
  ];
  return `${sides.filter(Boolean).join(" and ")} in the zoomed box`;
}

/** Returns the result as a sentence. */
export function search(graph, query, zoomed) {
  const { inName, inLibrary } = matchersFor(query);
  const frames = new Set(
    graph.frames.filter(
      ({ name, label, libraries }) =>
        query && (inName(name) || inName(label.full) || inName(label.brief) || libraries.some(inLibrary)),
    ),
  );
  // The root is not a frame of any stack.
  const isMatch = (box) => box.depth > 0 && frames.has(box.frame);
  for (const box of graph.boxes) {
    box.element.classList.toggle("match", isMatch(box));
  }
  if (!query) {
    return "";
  }
  const all = sumMatches(graph.boxes, isMatch);
  let sentence = `Matched: ${all.bound}${describeAmount(graph, all.amount)}`;
  if (zoomed.depth > 0) {
    const part = sumMatches(subtree(graph, zoomed), isMatch);
    sentence += `; ${part.bound}${shareOfZoomed(part.amount, zoomed.amount)}`;
  }
  return all.bound ? `${sentence} (boxes left out are not searched)` : sentence;
}
