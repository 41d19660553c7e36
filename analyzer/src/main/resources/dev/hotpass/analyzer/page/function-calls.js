// Every call of one function, as the members of a graph of its callers.

/** The nodes in preorder, and for each the place of the nearest one above it, or -1. */
export function callsOf({ functions, ends }, fn) {
  const [nodes, outers] = [[], []];
  for (let node = functions.indexOf(fn); node >= 0; node = functions.indexOf(fn, node + 1)) {
    let outer = nodes.length - 1;
    while (outer >= 0 && ends[nodes[outer]] <= node) {
      outer = outers[outer];
    }
    nodes.push(node);
    outers.push(outer);
  }
  return { nodes: Int32Array.from(nodes), outers: Int32Array.from(outers) };
}

/** Running sums by call, from running sums by leaf. In a recursion, a sample belongs to its innermost call alone. */
export function sumsByCall({ nodes, outers }, { starts, ends }, byLeaf) {
  const sums = new Float64Array(nodes.length + 1);
  for (let call = 0; call < nodes.length; call++) {
    const amount = byLeaf[ends[nodes[call]]] - byLeaf[starts[nodes[call]]];
    sums[call + 1] = amount;
    if (outers[call] >= 0) {
      sums[outers[call] + 1] -= amount;
    }
  }
  for (let call = 0; call < nodes.length; call++) {
    sums[call + 1] += sums[call];
  }
  return sums;
}
