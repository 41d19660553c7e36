// The ranking of passes and other work, and then the phases; or the chosen phase and its ranking.

import { amountAt, heaviest, sumOver } from "./amounts.js";
import { NONE } from "./capture.js";
import { element } from "./dom.js";
import { amountText, errorText, percent } from "./numbers.js";
import { NO_FOCUS } from "./state.js";
import {
  amountCells,
  amountHeads,
  cutNote,
  named,
  note,
  rankedKeys,
  selfAndTotalHeads,
  selfAndTotalRow,
  table,
} from "./table.js";
import { variancesByContext } from "./tally.js";
import { byPass, byPhase } from "./totals.js";

/** Adds up the variances of the contexts by one of their columns, within the phase unless that is NONE. */
function variancesBy({ contexts }, column, byContext, phase) {
  const variances = [];
  contexts[column].forEach((id, context) => {
    if (id !== NONE && (phase === NONE || contexts.phases[context] === phase)) {
      variances[id] = (variances[id] ?? 0) + byContext[context];
    }
  });
  return variances;
}

/** Other work is ranked and chosen as a pass is. */
function truePasses(capture, { keys }) {
  return keys.filter((pass) => !capture.passes[pass].work);
}

/** The table of passes and its notes; nothing if the selection has none. Shares are of `compiling`. */
export function passesTable(scene, go, compiling, title, byContext = variancesByContext(scene)) {
  const { capture, series, state, tally } = scene;
  const passes = byPass(capture, tally, state.phase);
  const variances = variancesBy(capture, "passes", byContext, state.phase);
  const rows = rankedKeys(scene, passes, passes.keys, (pass) => capture.passes[pass].name).map((pass) => {
    const { name, isRecovered, work } = capture.passes[pass];
    const row = selfAndTotalRow(
      scene,
      passes,
      pass,
      compiling,
      named(name, work ?? (isRecovered ? "recovered" : ""), isRecovered),
      name,
    );
    return {
      ...row,
      // Other work leaves out the rows below it, and so has no total.
      cells: [...(work ? row.cells.with(2, "-") : row.cells), errorText(series, variances[pass] ?? 0)],
      isChosen: pass === state.pass,
      choose: () => go({ ...NO_FOCUS, pass: pass === state.pass ? NONE : pass }),
    };
  });
  const firstSamples = passes.self.samples[heaviest(truePasses(capture, passes), passes.self.weights, 1)[0]];
  return rows.length === 0
    ? []
    : [
        series.countsSamples && firstSamples < capture.minSamplesToRank
          ? note(`Too few samples to rank the passes: the first has ${firstSamples}.`)
          : "",
        table("passes", [title, ...selfAndTotalHeads(scene, go), "± self"], rows),
        cutNote(passes.keys.length, "rows"),
      ];
}

export function compilingAmount({ capture, tally }) {
  const inPhases = byPhase(capture, tally);
  return sumOver(inPhases.self, inPhases.keys);
}

/** The phases may lie a hundred rows down. */
function withLinkTo(phasesTable, summary) {
  const onclick = () => phasesTable.querySelector("tbody tr").focus();
  summary.append(" ", element("button", { id: "to-phases", className: "link", onclick }, "Go to the phases"));
  return summary;
}

export function passesPanel(scene, go) {
  const { capture, series, state, tally } = scene;
  const inPhases = byPhase(capture, tally);
  const phases = inPhases.keys
    .map((id) => ({ ...capture.phases[id], id, ...amountAt(inPhases.self, id) }))
    .sort((a, b) => b.weight - a.weight);
  if (phases.length === 0) {
    return [note("No sample of this selection is in a shader compiler that hotpass can name.")];
  }
  const compiling = compilingAmount(scene);
  const byContext = variancesByContext(scene);
  const variances = variancesBy(capture, "phases", byContext, NONE);
  const chosen = phases.find((phase) => phase.id === state.phase);
  // The other phases make way for the chosen one's passes.
  const phaseRows = (chosen ? [chosen] : phases).map((phase) => ({
    key: phase.id,
    cells: [
      named(phase.name, phase.compiler),
      ...amountCells(series, phase, compiling),
      errorText(series, variances[phase.id]),
    ],
    weight: phase.weight,
    isChosen: phase.id === state.phase,
    choose: () => go({ ...NO_FOCUS, phase: phase.id === state.phase ? NONE : phase.id }),
  }));
  const passes = byPass(capture, tally, state.phase);
  const inPasses = percent(sumOver(passes.self, truePasses(capture, passes)).weight, (chosen ?? compiling).weight);
  const holds = chosen
    ? `Passes hold ${inPasses} of this phase.`
    : `Compiling: ${amountText(series, compiling)}. Passes hold ${inPasses}.`;
  const phasesTable = table("phases", ["Phase", ...amountHeads(series), "±"], phaseRows);
  const summary = note(`${holds} ± is the 95% sampling error.`);
  return chosen
    ? [phasesTable, summary, ...passesTable(scene, go, compiling, `Pass or work in ${chosen.name}`, byContext)]
    : [withLinkTo(phasesTable, summary), ...passesTable(scene, go, compiling, "Pass or work", byContext), phasesTable];
}
