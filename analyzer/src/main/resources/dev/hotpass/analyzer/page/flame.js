// The flame graph's canvas: scrolling, the pointer and the keys. Only the rows in sight are laid out and painted.

import { NONE } from "./capture.js";
import { byId, penFor, themeColour } from "./dom.js";
import { describeCell, paintFlame, ROW_PX } from "./flame-paint.js";
import { mergedLayout } from "./merged-layout.js";
import { ON_COMPILER } from "./state.js";
import { timeLayout } from "./time-layout.js";
import { hideTooltip, showTooltip } from "./tooltip.js";

/** Laid out beyond the bottom edge, so that there is always more to scroll to. */
const SPARE_ROWS = 4;

/** How many of a zoomed box's callers stay in sight. */
const CALLER_ROWS = 3;

/** How far down a search looks for a box to scroll to. */
const SEARCHED_ROWS = 256;

function cellAtX(cells, x) {
  return cells?.find((cell) => x >= cell.x && x < cell.x + cell.width);
}

function neighbour(layout, { row, cell }, key) {
  const cells = layout.rows[row];
  const inside = (other) => other.x >= cell.x - 0.01 && other.x < cell.x + cell.width - 0.01;
  return {
    ArrowLeft: { row, cell: cells[cells.indexOf(cell) - 1] },
    ArrowRight: { row, cell: cells[cells.indexOf(cell) + 1] },
    ArrowUp: { row: row - 1, cell: cellAtX(layout.rows[row - 1], cell.x + cell.width / 2) },
    ArrowDown: { row: row + 1, cell: layout.rows[row + 1]?.find(inside) },
  }[key];
}

/** The row where the compiler begins, on opening and for a compile, or a frame or program that is much in one; else zero. */
function rowOfCompiler({ series, asked, compiler }) {
  const isCompile = series.compiles.some(
    ({ thread, from, to }) => thread === asked.thread && from === asked.from && to === asked.to,
  );
  if (isCompile || asked.zoom === ON_COMPILER) {
    return compiler().row;
  }
  return (asked.frame !== NONE || asked.shader !== NONE) && compiler().zoom === "" ? compiler().row : 0;
}

/** Returns the function that shows a scene. */
export function flameView(go) {
  const [canvas, scroller] = [byId("flame"), byId("flame-scroll")];
  let scene;
  let layout;
  let paintedScrollPx = 0;
  let showsCompile = false;
  /** The keyboard's place, as {row, x}, which outlives a layout. */
  let place = null;

  function cursor() {
    const cell = place && cellAtX(layout.rows[place.row], place.x);
    return cell && { row: place.row, cell };
  }

  function layoutOf(wantedRows) {
    const { view } = scene.state;
    return view === "time"
      ? timeLayout(scene, scene.chart(), scroller.clientWidth, wantedRows)
      : mergedLayout(view === "up" ? scene.callers() : scene.callees(), scene.zoom, scroller.clientWidth, wantedRows);
  }

  /** Scrolls to the widest box that the search marks, unless one that is easy to see is in sight. */
  function revealHit() {
    const widestHit = (cells) =>
      cells.reduce((most, cell) => (scene.marks[cell.fn] ? Math.max(most, cell.width) : most), 0);
    const [first, end] = [scroller.scrollTop, scroller.scrollTop + scroller.clientHeight].map((px) =>
      Math.floor(px / ROW_PX),
    );
    if (scene.matches()?.length > 0 && widestHit(layout.rows.slice(first, end).flat()) < ROW_PX) {
      const widths = layoutOf((zoomedRow) => zoomedRow + SEARCHED_ROWS).rows.map(widestHit);
      const row = widths.indexOf(Math.max(...widths));
      if (widths[row] > 0 && (row < first || row >= end)) {
        draw(() => row);
      }
    }
  }

  /** @param revealedRow gives the row to scroll to from the zoomed one, or is null to stay */
  function draw(revealedRow = null) {
    const { clientWidth: width, clientHeight: height } = scroller;
    const topPx = (zoomedRow) =>
      revealedRow ? Math.max(0, revealedRow(zoomedRow) - CALLER_ROWS) * ROW_PX : scroller.scrollTop;
    const wantedRows = (zoomedRow) => Math.ceil((topPx(zoomedRow) + height) / ROW_PX) + SPARE_ROWS;
    layout = layoutOf(wantedRows);
    const scrollPx = topPx(layout.zoomedRow);
    const pen = penFor(canvas, width, height);
    byId("flame-extent").style.height = `${layout.rows.length * ROW_PX}px`;
    scroller.scrollTop = scrollPx;
    paintedScrollPx = scroller.scrollTop;
    if (layout.rows.length === 0 || layout.rows[0][0].box?.samples === 0) {
      layout.rows = [];
      pen.fillStyle = themeColour("muted");
      const isPooled = scene.state.view === "time" && scene.chart().isPooled;
      const advice = "This long recording has a time order only within its longest late frames and compiles.";
      pen.fillText(isPooled ? advice : "No samples here. Press Esc to step out.", 12, 20);
    }
    paintFlame(pen, scene, layout, paintedScrollPx, height, cursor());
    const described = cursor()?.cell ?? layout.rows[layout.zoomedRow]?.[0];
    const isWholeChart = scene.state.view === "time" && !cursor();
    byId("status").value = !described
      ? ""
      : isWholeChart
        ? layout.rootLabel
        : describeCell(scene, described).slice(0, 2).reverse().join(": ");
  }

  function cellUnder(event) {
    return cellAtX(layout.rows[Math.floor((event.offsetY + scroller.scrollTop) / ROW_PX)], event.offsetX);
  }

  function moveCursor(key) {
    const first = { row: layout.zoomedRow, cell: layout.rows[layout.zoomedRow]?.[0] };
    const next = cursor() ? neighbour(layout, cursor(), key) : first;
    if (next.cell) {
      place = { row: next.row, x: next.cell.x + next.cell.width / 2 };
      const lowestPx = (next.row + 1) * ROW_PX - scroller.clientHeight;
      scroller.scrollTop = Math.max(lowestPx, Math.min(scroller.scrollTop, next.row * ROW_PX));
      draw();
    }
  }

  /** The first bottom-up graph sorts the stacks for all later ones. That is done before anybody waits for it. */
  function prepareBottomUp() {
    mergedLayout(scene.callers(), "", scroller.clientWidth, () => scroller.clientHeight / ROW_PX + SPARE_ROWS);
  }

  requestAnimationFrame(() => setTimeout(prepareBottomUp));
  scroller.addEventListener("scroll", () => scroller.scrollTop !== paintedScrollPx && draw());
  canvas.addEventListener("pointerleave", hideTooltip);
  canvas.addEventListener("pointermove", (event) => {
    const cell = cellUnder(event);
    canvas.style.cursor = cell ? "pointer" : "";
    return cell ? showTooltip(event, describeCell(scene, cell)) : hideTooltip();
  });
  canvas.addEventListener("click", (event) => {
    place = null;
    return cellUnder(event) && go(cellUnder(event).change());
  });
  canvas.addEventListener("keydown", (event) => {
    if (event.key.startsWith("Arrow") && !event.altKey && !event.metaKey) {
      event.preventDefault();
      moveCursor(event.key);
    } else if (event.key === "Enter" && cursor()) {
      go(cursor().cell.change());
    }
  });
  return (next) => {
    const isMoved = ["view", "zoom", "fn", "pass", "phase", "shader"].some(
      (name) => next.state[name] !== scene?.state[name],
    );
    const isNewRange = next.state.from !== scene?.state.from || next.state.to !== scene?.state.to;
    const compileRow = isMoved || isNewRange ? rowOfCompiler(next) : 0;
    const leavesCompile = isNewRange && showsCompile;
    showsCompile = isMoved || isNewRange ? compileRow > 0 : showsCompile;
    const isNewSearch = next.state.q !== scene?.state.q || next.state.view !== scene?.state.view;
    scene = next;
    const rowToShow = (zoomedRow) => (scene.state.zoom === ON_COMPILER ? compileRow : zoomedRow || compileRow);
    draw(isMoved || compileRow > 0 || leavesCompile ? rowToShow : null);
    if (isNewSearch) {
      revealHit();
    }
  };
}
