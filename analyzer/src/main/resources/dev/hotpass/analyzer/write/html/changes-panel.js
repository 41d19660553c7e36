// What hotpass diff found. Its verdicts are about the whole captures, so the selection does not narrow them.

import { NONE } from "./capture.js";
import { element } from "./dom.js";
import { weightText } from "./numbers.js";
import { NO_FOCUS, NO_SELECTION } from "./state.js";
import { cutNote, MAX_ROWS, named, note, table } from "./table.js";

function changesTable({ series, state }, go, id, title, field, changes) {
  const rows = changes.slice(0, MAX_ROWS).map((change, index) => {
    const isChosen = change.id !== NONE && change.id === state[field];
    const verdict = element("span", { className: change.verdict }, change.verdict);
    return {
      key: index,
      cells: [
        named(change.name, change.verdict === "same" ? "" : change.change),
        weightText(series, change.before),
        weightText(series, change.after),
        verdict,
      ],
      title: `${change.name}\n${change.change}`,
      isChosen,
      choose: () => {
        // What vanished can only be seen on the earlier side.
        const side = change.after === 0 ? 0 : change.before === 0 ? 1 : state.series;
        // A row that stands for several functions is shown by searching for them.
        const shown =
          change.id === NONE
            ? { q: change.name.match(/\w+/g)?.join(".*") ?? "" }
            : { [field]: isChosen ? NONE : change.id, q: "" };
        go({ ...(side === state.series ? {} : NO_SELECTION), ...NO_FOCUS, phase: NONE, series: side, ...shown });
      },
    };
  });

  const heads = [title, "before", "after", "verdict"];
  return rows.length === 0 ? [] : [table(`changed-${id}`, heads, rows), cutNote(changes.length, id)];
}

export function changesPanel(scene, go) {
  const { changes } = scene.capture;
  return [
    note(`Whole captures, in ${scene.series.unitName} a run. “same” is within the noise.`),
    ...changesTable(scene, go, "phases", "Phase", "phase", changes.phases),
    ...changesTable(scene, go, "passes", "Pass", "pass", changes.passes),
    ...changesTable(scene, go, "functions", "Function", "fn", changes.functions),
  ];
}
