// A series' rows in the order of their leaves. A selection then reads memory in sequence, which takes a fraction of
// the time of adding each row of a range to its leaf.

import { someRows } from "./capture.js";

/** The numbers of the rows by leaf, and where each leaf's begin among them. */
function sortedByLeaf({ count, nodes }, { starts, nodes: leafNodes }) {
  const leavesByRow = new Int32Array(count);
  const firsts = new Int32Array(leafNodes.length + 1);
  for (let row = 0; row < count; row++) {
    leavesByRow[row] = starts[nodes[row]];
    firsts[leavesByRow[row] + 1]++;
  }
  for (let leaf = 0; leaf < leafNodes.length; leaf++) {
    firsts[leaf + 1] += firsts[leaf];
  }
  const [order, free] = [new Int32Array(count), firsts.slice()];
  for (let row = 0; row < count; row++) {
    order[free[leavesByRow[row]]++] = row;
  }
  return { order, firsts };
}

/** The rows of a leaf are those in [firsts[leaf], firsts[leaf + 1]). */
export function rowsByLeaf(rows, leaves) {
  const { order, firsts } = sortedByLeaf(rows, leaves);
  return { ...someRows(rows, order), firsts };
}
