// Puts amounts into words, as Figures.java does.

function twoDecimals(value) {
  if (value > 0 && value < 0.005) {
    return "<0.01";
  }
  return value.toLocaleString("en-US", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
}

export function percent(part, whole) {
  return `${twoDecimals(whole === 0 ? 0 : (100 * part) / whole)}%`;
}

function describeSide(unit, weight, samples, wholeWeight) {
  const parts = [`${samples.toLocaleString("en-US")} ${samples === 1 ? "sample" : "samples"}`];
  if (unit === "nanoseconds") {
    parts.push(`${twoDecimals(weight / 1e6)} ms`);
  } else if (unit !== "samples" || weight !== samples) {
    parts.push(`${weight.toLocaleString("en-US")} ${unit}`);
  }
  return [...parts, percent(weight, wholeWeight)].join(", ");
}

export function describeAmount(graph, amount) {
  const whole = graph.boxes[0].amount;
  const after = describeSide(graph.unit, amount[0], amount[1], whole[0]);
  if (amount.length === 2) {
    return after;
  }
  return `before: ${describeSide(graph.unit, amount[2], amount[3], whole[2])}; after: ${after}`;
}
