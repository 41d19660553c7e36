// Unpacks the frames that FramesDescription.java wrote.

/**
 * Adds `list`: the late frames, which are described, and the others, which have only a bar in the strip. One of those
 * is `isUnlisted` if it was late too, but the page had no room for it.
 */
export function withAllFrames({ bars, ...frames }) {
  const list = [...frames.late];
  for (let i = 0, index = 0, start = 0; i < bars.indexes.length; i++) {
    index += bars.indexes[i];
    start += bars.starts[i];
    const lengthNanos = bars.lengths[i];
    const [from, to] = [Math.max(0, start), Math.max(0, start + lengthNanos)];
    list.push({ index, from, to, lengthNanos, isUnlisted: bars.lates[i] === 1 });
  }
  return { ...frames, list };
}
