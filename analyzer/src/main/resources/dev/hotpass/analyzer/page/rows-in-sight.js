// A table gets its rows as they come into sight. Laying out a hundred would be half of a selection's time.

/** As many as a laptop's window has room for, so that most panels are laid out once. */
const FIRST_ROWS = 20;

/** No row is lower, so an estimate by it never leaves a gap. */
const MIN_ROW_PX = 22;

/** Added beyond the bottom edge, so that the arrow keys always have a row to go to. */
const ROWS_BELOW_EDGE = 2;

/** For each table, the functions that make the rows which it still lacks. */
const lackingRows = new WeakMap();

function addRows(table, count) {
  const lacking = lackingRows.get(table);
  table.tBodies[0].append(...lacking.splice(0, count).map((makeRow) => makeRow()));
  // The others keep their room, so that the scroll bar tells how many there are.
  table.style.setProperty("--lacking", `${lacking.length * MIN_ROW_PX}px`);
}

/** Gives a table its first rows, and at least `neededCount`. */
export function startRows(table, rowMakers, neededCount) {
  lackingRows.set(table, rowMakers);
  addRows(table, Math.max(FIRST_ROWS, neededCount));
}

export function addRowsInSight(panel) {
  for (const table of panel.querySelectorAll("table")) {
    const gapPx = panel.getBoundingClientRect().bottom - table.getBoundingClientRect().bottom;
    const count = Math.ceil(gapPx / MIN_ROW_PX) + ROWS_BELOW_EDGE;
    if (count > 0 && lackingRows.get(table).length > 0) {
      addRows(table, count);
    }
  }
}
