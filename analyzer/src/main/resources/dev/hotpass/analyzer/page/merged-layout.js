// Places the boxes of the top-down and bottom-up graphs, heaviest on the left.
//
// A layout is {rows, zoomedRow}. A row holds cells {fn, node, x, width, box, amount(), change()}, where change() is
// the change of state that zooms to the cell.

import { NONE } from "./capture.js";
import { counted } from "./numbers.js";

const MIN_BOX_PX = 0.75;
const MIN_REST_PX = 3;

function zoomPath(tree, zoom) {
  const path = [tree.root];
  for (const step of zoom ? zoom.split(".") : []) {
    const child = tree.childrenOf(path.at(-1)).find((box) => box.fn === Number(step));
    if (!child) {
      break;
    }
    path.push(child);
  }
  return path;
}

function cellOf(box, parent, x, width) {
  const cell = { fn: box.fn, node: box.node, x, width, box, parent, amount: () => box };
  cell.change = () => {
    const functions = [];
    for (let at = cell; at.fn !== NONE; at = at.parent) {
      functions.push(at.fn);
    }
    return { zoom: functions.reverse().join(".") };
  };
  return cell;
}

function sumFrom(boxes, first, field) {
  let sum = 0;
  for (let place = first; place < boxes.length; place++) {
    sum += boxes[place][field];
  }
  return sum;
}

/** One cell for all the children that are too narrow for their own, so that their width is not left blank; or none. */
function restCells(boxes, first, parent, x, pxPerWeight) {
  const weight = parent.width < MIN_REST_PX ? 0 : sumFrom(boxes, first, "weight");
  if (!(weight * pxPerWeight >= MIN_REST_PX)) {
    return [];
  }
  const [samples, baselineWeight] = ["samples", "baselineWeight"].map((field) => sumFrom(boxes, first, field));
  const rest = { fn: NONE, node: 0, samples, weight, baselineWeight, children: [] };
  const label = counted(boxes.length - first, "smaller function");
  return [{ ...cellOf(rest, parent, x, weight * pxPerWeight), label, change: parent.change }];
}

/** Stops at `wantedRows(zoomedRow)` rows. The callers of a zoomed box span the whole width. */
export function mergedLayout(tree, zoom, width, wantedRows) {
  const rows = [];
  for (const box of zoomPath(tree, zoom)) {
    rows.push([cellOf(box, rows.at(-1)?.[0], 0, width)]);
  }
  const zoomedRow = rows.length - 1;
  const pxPerWeight = width / rows[zoomedRow][0].box.weight;
  while (rows.length < wantedRows(zoomedRow)) {
    const row = [];
    for (const parent of rows.at(-1)) {
      let x = parent.x;
      const children = tree.childrenOf(parent.box);
      for (let place = 0; place < children.length; place++) {
        const box = children[place];
        if (!(box.weight * pxPerWeight >= MIN_BOX_PX)) {
          row.push(...restCells(children, place, parent, x, pxPerWeight));
          break;
        }
        row.push(cellOf(box, parent, x, box.weight * pxPerWeight));
        x += box.weight * pxPerWeight;
      }
    }
    if (row.length === 0) {
      break;
    }
    rows.push(row);
  }
  return { rows, zoomedRow };
}
