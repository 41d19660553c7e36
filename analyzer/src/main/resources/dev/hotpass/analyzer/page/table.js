// Tables whose rows can be chosen, with the pointer or the keys.

import { heaviest } from "./amounts.js";
import { libraryName } from "./capture.js";
import { element } from "./dom.js";
import { amountText, grouped, percent, weightText } from "./numbers.js";
import { startRows } from "./rows-in-sight.js";

export const MAX_ROWS = 100;

export function note(text) {
  return element("p", { className: "note" }, text);
}

export function cutNote(count, noun, limit = MAX_ROWS) {
  return count > limit ? note(`Showing the first ${limit} of ${grouped(count)} ${noun}.`) : "";
}

/** A row's name, with a quieter remark after it. Where room is short, the name's scope gives way first. */
export function named(name, remark, isUncertain = false) {
  const [, scope, own] = name.match(/^([\w$.:]+(?=::)|[\w$.]+(?=\.[\w$]+$))?(.*)$/s);
  return element(
    "div",
    { className: isUncertain ? "named uncertain" : "named" },
    element("span", {}, scope ? element("span", { className: "scope" }, scope) : "", element("span", {}, own)),
    remark ? element("small", {}, remark) : "",
  );
}

/** A row's name that wraps and is never cut, with quieter lines below it. */
export function described(name, lines, className = "") {
  return element(
    "div",
    { className: `described ${className}` },
    typeof name === "string" ? element("span", {}, name) : name,
    ...lines.filter(Boolean).map((line) => element("small", {}, line)),
  );
}

export function namedFunction(capture, fn) {
  return named(capture.functions.shortNames[fn], libraryName(capture, fn), capture.functions.recovered[fn] === 1);
}

/** Says what a panel's figures are of, where that is less than the selection. */
export function scopeNote({ series, scope }) {
  return scope.isNarrowed ? note(`Only ${scope.name}: ${amountText(series, scope)}. Shares are of that.`) : "";
}

export function amountHeads(series) {
  return [series.unitName, "share", "samples"];
}

export function amountCells(series, amount, whole) {
  return [weightText(series, amount.weight), percent(amount.weight, whole.weight), grouped(amount.samples)];
}

function onRowKey(event) {
  const row = event.currentTarget;
  const next = { ArrowUp: row.previousElementSibling, ArrowDown: row.nextElementSibling }[event.key];
  if (next) {
    event.preventDefault();
    next.focus();
  } else if (event.key === "Enter" || event.key === " ") {
    event.preventDefault();
    row.click();
  }
}

/**
 * The first column names a row, and the others hold numbers. A row is {key, cells, choose}, and may have a `title`,
 * `isChosen`, and a `weight` to draw as a bar, in the colour `fill`.
 */
export function table(id, heads, rows) {
  const cellsOf = (tag, cells) => cells.map((cell, i) => element(tag, { className: i === 0 ? "" : "number" }, cell));
  // A count of cycles runs to a dozen digits, and a number must never be cut.
  const lengthOf = (cell) => (cell.textContent ?? cell).length;
  const digits = (column) => Math.max(lengthOf(heads[column]), ...rows.map((row) => lengthOf(row.cells[column])));
  const headCells = cellsOf("th", heads);
  headCells.slice(1).forEach((cell, i) => {
    cell.style.setProperty("--digits", digits(i + 1));
  });
  const tabStop = rows.find((row) => row.isChosen) ?? rows[0];
  const longestBar = Math.max(1, ...rows.map((row) => row.weight ?? 0));
  const rowMakers = rows.map(
    (row) => () =>
      element(
        "tr",
        {
          id: `${id}-${row.key}`,
          title: row.title ?? "",
          tabIndex: row === tabStop ? 0 : -1,
          className: row.choose ? "" : "inert",
          ariaCurrent: Boolean(row.isChosen),
          style: `--share: ${(100 * (row.weight ?? 0)) / longestBar}%${row.fill ? `; --fill: ${row.fill}` : ""}`,
          onclick: row.choose,
          onkeydown: onRowKey,
        },
        ...cellsOf("td", row.cells),
      ),
  );
  const made = element("table", { id }, element("thead", {}, element("tr", {}, ...headCells)), element("tbody"));
  startRows(made, rowMakers, rows.indexOf(tabStop) + 1);
  return made;
}

/** The heads of a table of self and total amounts; two of them sort it. */
export function selfAndTotalHeads({ series, state }, go) {
  const sorter = (sort) =>
    element(
      "button",
      { id: `sort-${sort}`, ariaPressed: state.sort === sort, onclick: () => go({ sort }) },
      `${sort} ${series.isTime ? "ms" : ""}`,
    );
  return [sorter("self"), sorter("total"), "share"];
}

/** The cells, bar and title of one key of such a table. The share is of the amount that the table is sorted by. */
export function selfAndTotalRow({ series, state }, amounts, key, whole, name, fullName) {
  const [self, total] = [amounts.self, amounts.total].map((column) => weightText(series, column.weights[key]));
  const weight = amounts[state.sort].weights[key];
  return {
    key,
    cells: [name, self, total, percent(weight, whole.weight)],
    weight,
    title: `${fullName}\nself samples: ${grouped(amounts.self.samples[key])}\ntotal samples: ${grouped(amounts.total.samples[key])}`,
  };
}

/** In the order of the command line: by weight, and then by name. */
export function rankedKeys({ state }, amounts, keys, nameOf) {
  return heaviest(
    keys,
    amounts[state.sort].weights,
    MAX_ROWS,
    amounts[state.sort === "self" ? "total" : "self"].weights,
    (a, b) => Number(nameOf(a) > nameOf(b)) - Number(nameOf(a) < nameOf(b)),
  );
}
