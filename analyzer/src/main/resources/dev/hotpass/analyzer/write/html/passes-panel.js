// Phases, and the passes within the chosen one.

import { amountAt, sumOver } from "./amounts.js";
import { NONE } from "./capture.js";
import { amountText, percent } from "./numbers.js";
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
import { byPass, byPhase } from "./totals.js";

export function passesPanel(scene, go) {
  const { capture, series, state, tally } = scene;
  const inPhases = byPhase(capture, tally);
  const phases = inPhases.keys
    .map((id) => ({ ...capture.phases[id], id, ...amountAt(inPhases.self, id) }))
    .sort((a, b) => b.weight - a.weight);
  if (phases.length === 0) {
    return [note("No sample of this selection is in a shader compiler.")];
  }
  const compiling = sumOver(inPhases.self, inPhases.keys);
  const chosen = phases.find((phase) => phase.id === state.phase);
  // The other phases make way for the chosen one's passes.
  const phaseRows = (chosen ? [chosen] : phases).map((phase) => ({
    key: phase.id,
    cells: [named(phase.name, phase.compiler), ...amountCells(series, phase, compiling)],
    weight: phase.weight,
    isChosen: phase.id === state.phase,
    choose: () => go({ ...NO_FOCUS, phase: phase.id === state.phase ? NONE : phase.id }),
  }));
  const passes = byPass(capture, tally, state.phase);
  const passRows = rankedKeys(scene, passes, passes.keys).map((pass) => ({
    ...selfAndTotalRow(scene, passes, pass, compiling, capture.passes[pass].name, capture.passes[pass].name),
    isChosen: pass === state.pass,
    choose: () => go({ ...NO_FOCUS, pass: pass === state.pass ? NONE : pass }),
  }));
  const inPasses = percent(sumOver(passes.self, passes.keys).weight, (chosen ?? compiling).weight);
  return [
    note(
      chosen
        ? `Passes hold ${inPasses} of this phase.`
        : `Compiling: ${amountText(series, compiling)}. Passes hold ${inPasses}.`,
    ),
    table("phases", ["Phase", ...amountHeads(series)], phaseRows),
    passRows.length === 0
      ? ""
      : table("passes", [chosen ? `Pass in ${chosen.name}` : "Pass", ...selfAndTotalHeads(scene, go)], passRows),
    cutNote(passes.keys.length, "passes"),
  ];
}
