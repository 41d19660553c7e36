// Long loops run in chunks. A browser optimizes a function that is called often while the page loads, whereas one that
// is called once for a whole column would still be slow during the first drags.

const CHUNK_LENGTH = 2048;

/** Calls `work(from, to)` for consecutive parts of [start, end). */
export function inChunks(start, end, work) {
  for (let from = start; from < end; from += CHUNK_LENGTH) {
    work(from, Math.min(end, from + CHUNK_LENGTH));
  }
}
