// The nodes that have no caller of their own function. A function counts once on a stack, however often it recurs, so
// its total is the sum of these. They are the same for every selection, and are found once. A place is a call of its whole too.

/** Columns in preorder: each call's node, its function, and the range of its leaves. */
export function outermostCalls({ count, functions, wholes, ends }, leaves, functionCount) {
  const columns = wholes === functions ? [functions] : [functions, wholes];
  const coveredUntil = new Int32Array(functionCount);
  const [nodes, called, leafStarts, leafEnds] = [0, 1, 2, 3].map(() => new Int32Array(count * columns.length));
  let size = 0;
  for (let node = 1; node < count; node++) {
    for (let column = 0; column < columns.length; column++) {
      const fn = columns[column][node];
      if (node >= coveredUntil[fn]) {
        coveredUntil[fn] = ends[node];
        nodes[size] = node;
        called[size] = fn;
        leafStarts[size] = leaves.starts[node];
        leafEnds[size++] = leaves.ends[node];
      }
    }
  }
  return { count: size, nodes, functions: called.subarray(0, size), starts: leafStarts, ends: leafEnds };
}

export function outermostCallsOf({ nodes, functions }, fn) {
  const found = [];
  for (let call = functions.indexOf(fn); call >= 0; call = functions.indexOf(fn, call + 1)) {
    found.push(nodes[call]);
  }
  return Int32Array.from(found);
}
