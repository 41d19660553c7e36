// Paints the visible rows of a layout, and puts a cell into words.

import { libraryPath, NONE } from "./capture.js";
import { fitted, themeColour } from "./dom.js";
import { amountText, meanText, percent } from "./numbers.js";
import { changeFill, DARK_LABEL, layerFill } from "./palette.js";

export const ROW_PX = 18;
const MIN_LABEL_PX = 26;

export function showsChange({ hasBaseline, state }) {
  return hasBaseline && state.view !== "time";
}

/** The pass that begins in a cell, or NONE. */
function passBegunIn({ nodes, contexts }, cell) {
  const own = contexts.passes[nodes.contexts[cell.node]];
  return own === contexts.passes[nodes.contexts[nodes.parents[cell.node]]] ? NONE : own;
}

/** The sums over each side's runs. */
function beforeAndAfter({ state }, box) {
  return state.series === 1 ? [box.baselineWeight, box.weight] : [box.weight, box.baselineWeight];
}

/** The colours of a cell's box and label. */
function coloursOf(scene, cell, matchFill) {
  const { capture, marks, state } = scene;
  if (marks?.[cell.fn] || (state.view === "time" && cell.fn !== NONE && cell.fn === state.fn)) {
    return [matchFill, "#fff"];
  }
  if (showsChange(scene)) {
    // In the ratio of the means, and whole numbers, so that exactly double does not fall short of its colour.
    const [before, after] = beforeAndAfter(scene, cell.box).map((sum, side) => sum * capture.series[1 - side].runCount);
    return [changeFill(capture, before, after), DARK_LABEL];
  }
  return passBegunIn(capture, cell) !== NONE
    ? [capture.palette.pass, "#fff"]
    : [layerFill(capture, cell.fn), DARK_LABEL];
}

function labelOf({ capture, state }, cell) {
  if (cell.fn !== NONE) {
    return capture.passes[passBegunIn(capture, cell)]?.name ?? capture.functions.shortNames[cell.fn];
  }
  const chosen =
    capture.functions.shortNames[state.fn] ?? (capture.passes[state.pass] ?? capture.phases[state.phase])?.name;
  return cell.label ?? (chosen ? `all samples in ${chosen}` : "all");
}

/** Namespaces and packages are the first to go, since neighbours tend to share them. */
function fittedName(pen, name, width) {
  const whole = fitted(pen, name, width);
  const separator = name.includes("::") ? "::" : ".";
  const outsideTemplates = separator === "::" ? /::(?![^<]*>)/ : separator;
  const parts = name.split("/").at(-1).split(outsideTemplates);
  if (whole === name || parts.length === 1 || /[ [@]/.test(name)) {
    return whole;
  }
  const member = parts.slice(-2).join(separator);
  return fitted(pen, member, width) === member ? member : fitted(pen, parts.at(-1), width);
}

export function describeCell(scene, cell) {
  const { capture, series, scope } = scene;
  const amount = cell.amount();
  const lines = [
    cell.fn === NONE ? labelOf(scene, cell) : capture.functions.names[cell.fn],
    `${amountText(series, amount)}, ${percent(amount.weight, scope.weight)} of ${scope.name}`,
  ];
  if (showsChange(scene)) {
    const [before, after] = beforeAndAfter(scene, cell.box).map((sum, side) =>
      meanText(series, sum / capture.series[side].runCount),
    );
    lines.push(`before ${before}, after ${after} ${series.unitName} per run`);
  }
  return cell.fn === NONE ? lines : [...lines, libraryPath(capture, cell.fn)];
}

export function paintFlame(pen, scene, layout, scrollPx, heightPx, cursor) {
  const matchFill = themeColour("match");
  const endRow = Math.min(layout.rows.length, Math.ceil((scrollPx + heightPx) / ROW_PX));
  for (let row = Math.floor(scrollPx / ROW_PX); row < endRow; row++) {
    const y = row * ROW_PX - scrollPx;
    pen.globalAlpha = row < layout.zoomedRow ? 0.6 : 1;
    for (const cell of layout.rows[row]) {
      const [fill, ink] = coloursOf(scene, cell, matchFill);
      pen.fillStyle = fill;
      pen.fillRect(cell.x, y, cell.width > 3 ? cell.width - 1 : cell.width, ROW_PX - 1);
      // A name that no symbol gave is slanted, and has a broken line below it.
      const isRecovered = scene.capture.functions.recovered[cell.fn] === 1;
      pen.fillStyle = ink;
      for (let x = 0; isRecovered && x < cell.width - 4; x += 6) {
        pen.fillRect(cell.x + x, y + ROW_PX - 2, 3, 1);
      }
      if (cell.width >= MIN_LABEL_PX) {
        pen.font = `${isRecovered ? "italic " : ""}12px system-ui, sans-serif`;
        pen.fillText(fittedName(pen, labelOf(scene, cell), cell.width - 7), cell.x + 4, y + ROW_PX / 2);
      }
    }
  }
  pen.globalAlpha = 1;
  if (cursor) {
    pen.strokeStyle = themeColour("text");
    pen.lineWidth = 2;
    pen.strokeRect(
      cursor.cell.x + 1,
      cursor.row * ROW_PX - scrollPx + 1,
      Math.max(1, cursor.cell.width - 3),
      ROW_PX - 3,
    );
  }
}
