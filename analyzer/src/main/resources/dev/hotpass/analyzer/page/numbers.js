// Numbers as Numbers.java words them.

const GROUPING = new Intl.NumberFormat("en-US", { maximumFractionDigits: 2 });

export function grouped(value) {
  return GROUPING.format(Math.round(value));
}

export function counted(count, noun) {
  const plural = noun.endsWith("s") ? "es" : "s";
  return `${grouped(count)} ${noun}${count === 1 ? "" : plural}`;
}

export function millis(nanos) {
  return (Math.round(nanos / 1e4) / 100).toFixed(2);
}

/** It multiplies in Java's two steps, which round a half otherwise than one does. */
export function percent(part, whole) {
  return `${(whole === 0 ? 0 : Math.round((part / whole) * 100 * 10) / 10).toFixed(1)}%`;
}

/** Milliseconds or a count, without the unit. */
export function weightText(series, weight) {
  return series.isTime ? millis(weight) : grouped(weight);
}

/** As weightText, but the mean of several runs' counts keeps its fraction: a third of a sample is not none. */
export function meanText(series, weight) {
  return series.isTime ? millis(weight) : GROUPING.format(weight);
}

export function amountText(series, { samples, weight }) {
  if (!series.countsSamples) {
    return `${grouped(weight)} ${series.unitName}`;
  }
  const count = counted(samples, "sample");
  const unit = series.isAllWaiting ? "ms waiting" : series.unitName;
  return !series.isTime && samples === weight ? count : `${count}, ${weightText(series, weight)} ${unit}`;
}

/** Half the width of the 95% sampling interval, as Amount.java has it. */
export function errorText(series, variance) {
  return series.countsSamples ? weightText(series, Math.round(1.96 * Math.sqrt(variance))) : "-";
}
