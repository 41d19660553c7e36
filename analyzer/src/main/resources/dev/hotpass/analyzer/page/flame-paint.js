// Paints the visible rows of a layout, and puts a cell into words.

import { fitLabel, functionLabel, MIN_COLUMNS, plainLabel } from "flamegraph/labels.js";
import { libraryPath, NONE } from "./capture.js";
import { themeColour } from "./dom.js";
import { amountText, meanText, percent } from "./numbers.js";
import { changeFill, DARK_LABEL, layerFill } from "./palette.js";
import { passBegunAt } from "./search.js";

export const ROW_PX = 18;

/** The width of a usual character, and the room that a label leaves in its box. */
const COLUMN_PX = 6.5;
const LABEL_MARGINS_PX = 7;

const columnsByCharacter = new Map();

export function showsChange({ hasBaseline, state }) {
  return hasBaseline && state.view !== "time";
}

/** The sums over each side's runs. */
function beforeAndAfter({ state }, box) {
  return state.series === 1 ? [box.baselineWeight, box.weight] : [box.weight, box.baselineWeight];
}

/** The colours of a cell's box and label. */
function coloursOf(scene, cell, matchFill) {
  const { capture, marks, state } = scene;
  const isChosen = cell.fn !== NONE && [cell.fn, capture.functions.wholes[cell.fn]].includes(state.fn);
  if (marks?.[cell.fn] || (state.view === "time" && isChosen)) {
    return [matchFill, "#fff"];
  }
  if (showsChange(scene)) {
    // In the ratio of the means, and whole numbers, so that exactly double does not fall short of its colour.
    const [before, after] = beforeAndAfter(scene, cell.box).map((sum, side) => sum * capture.series[1 - side].runCount);
    return [changeFill(capture, before, after), DARK_LABEL];
  }
  return passBegunAt(capture, cell.node) !== NONE
    ? [capture.palette.pass, "#fff"]
    : [layerFill(capture, cell.fn), DARK_LABEL];
}

function labelOf({ capture, state }, cell) {
  if (cell.fn !== NONE) {
    return capture.passes[passBegunAt(capture, cell.node)]?.name ?? capture.functions.shortNames[cell.fn];
  }
  const chosen =
    capture.functions.shortNames[state.fn] ?? (capture.passes[state.pass] ?? capture.phases[state.phase])?.name;
  return cell.label ?? (chosen ? `all samples in ${chosen}` : "all");
}

function columnsOf(cell) {
  return (cell.width - LABEL_MARGINS_PX) / COLUMN_PX;
}

function paintLabels(pen, scene, row, y, matchFill) {
  const widthOf = (character) =>
    columnsByCharacter.get(character) ??
    columnsByCharacter.set(character, pen.measureText(character).width / COLUMN_PX).get(character);
  const cells = row.filter((cell) => columnsOf(cell) >= MIN_COLUMNS);
  const labels = cells.map((cell) => (cell.fn === NONE ? plainLabel : functionLabel)(labelOf(scene, cell)));
  cells.forEach((cell, place) => {
    pen.fillStyle = coloursOf(scene, cell, matchFill)[1];
    pen.font = `${isRecoveredIn(scene, cell) ? "italic " : ""}12px system-ui, sans-serif`;
    pen.fillText(fitLabel(labels[place], columnsOf(cell), labels, widthOf), cell.x + 4, y + ROW_PX / 2);
  });
}

/** A name that no symbol gave is slanted, and has a broken line below it. */
function isRecoveredIn({ capture }, cell) {
  return capture.functions.recovered[cell.fn] === 1;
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

      pen.fillStyle = ink;
      for (let x = 0; isRecoveredIn(scene, cell) && x < cell.width - 4; x += 6) {
        pen.fillRect(cell.x + x, y + ROW_PX - 2, 3, 1);
      }
    }
    paintLabels(pen, scene, layout.rows[row], y, matchFill);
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
