// A long recording's samples are pooled in steps of time, as SamplePools.java says, except in some exact stretches.

import { NONE } from "./capture.js";

/** Whether every sample of a range, or of the whole series, has its own time. */
export function isExact({ pooling }, from, to) {
  // Each start and end is the distance from the one before, and an end is the first time that is outside.
  for (let i = 0, end = 0; pooling && from !== NONE && i < pooling.exact.length; i += 2) {
    const start = end + pooling.exact[i];
    end = start + pooling.exact[i + 1];
    if (from >= Math.max(0, start) && to < end) {
      return true;
    }
  }
  return !pooling;
}

/** The state with the narrowest range around its own for which the page has exact figures. */
export function withKnownRange(series, state) {
  if (state.from === NONE || isExact(series, state.from, state.to)) {
    return state;
  }
  const { stepNanos } = series.pooling;
  const [first, last] = [state.from, state.to].map((nanos) => Math.floor(nanos / stepNanos));
  return { ...state, from: first * stepNanos, to: Math.min(series.durationNanos, (last + 1) * stepNanos - 1) };
}
