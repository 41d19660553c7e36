// The boxes of the bottom-up graph. Its members are nodes, each of which counts for its callers.
//
// Which members share their callers does not depend on the selection. So they are sorted into groups once, a group
// when it is first drawn, and a selection only makes running sums in that order. A box is then a subtraction.

import { boxTree, heaviestFirst } from "./boxes.js";
import { NONE } from "./capture.js";
import { inChunks } from "./chunks.js";

/** A slot is a function plus one, so that a stack which has ended needs no case of its own. */
function countSlots({ nodes, slots, places }, functions, start, end, seen) {
  for (let i = start; i < end; i++) {
    slots[i] = functions[nodes[i]] + 1;
    if (places[slots[i]]++ === 0) {
      seen.push(slots[i]);
    }
  }
}

function moveToPlaces({ members, nodes, slots, places, movedMembers, movedNodes }, start, end) {
  for (let i = start; i < end; i++) {
    const place = places[slots[i]]++;
    movedMembers[place] = members[i];
    movedNodes[place] = nodes[i];
  }
}

function stepToCallers(nodes, parents, start, end) {
  for (let i = start; i < end; i++) {
    nodes[i] = parents[nodes[i]];
  }
}

/** Sorts a group's range by function, and returns a group for each. Their members move on to their callers. */
function splitGroup(order, { functions, parents }, { start, end }) {
  const seen = [];
  inChunks(start, end, (from, to) => countSlots(order, functions, from, to, seen));
  let free = start;
  const groups = seen.map((slot) => {
    const group = { fn: slot - 1, node: 0, start: free, end: free + order.places[slot], groups: null };
    order.places[slot] = free;
    free = group.end;
    return group;
  });
  if (groups.length > 1) {
    inChunks(start, end, (from, to) => moveToPlaces(order, from, to));
    order.members.set(order.movedMembers.subarray(start, end), start);
    order.nodes.set(order.movedNodes.subarray(start, end), start);
  }
  for (const group of groups) {
    order.places[group.fn + 1] = 0;
    group.node = order.nodes[group.start];
  }
  inChunks(start, end, (from, to) => stepToCallers(order.nodes, parents, from, to));
  return groups;
}

/** `members` has the numbers of the given nodes in their present order, and `nodes` the caller that each has reached. */
export function callerOrder({ functions: { names } }, nodes) {
  const column = () => new Int32Array(nodes.length);
  const sums = () => new Float64Array(nodes.length + 1);
  return {
    members: column().map((_, member) => member),
    nodes: nodes.slice(),
    slots: column(),
    movedMembers: column(),
    movedNodes: column(),
    places: new Int32Array(names.length + 1),
    root: { start: 0, end: nodes.length, groups: null },
    sums: { samples: sums(), weights: sums(), baselineWeights: sums() },
  };
}

function sumInOrder(members, given, sums, start, end) {
  let sum = sums[start];
  for (let i = start; i < end; i++) {
    sum += given[members[i] + 1] - given[members[i]];
    sums[i + 1] = sum;
  }
}

/**
 * From the members to their callers. It ends the life of the order's last tree, whose sums it overwrites.
 *
 * @param given running sums by member: `samples`, `weights` and, in a comparison, `baselineWeights`
 */
export function callerTree(capture, order, given) {
  const { samples, weights, baselineWeights } = order.sums;
  const sumOver = ({ start, end }) => {
    for (const [name, sums] of Object.entries(order.sums).filter(([name]) => given[name])) {
      inChunks(start, end, (from, to) => sumInOrder(order.members, given[name], sums, from, to));
    }
  };
  const boxOf = (group) => ({
    fn: group.fn,
    node: group.node,
    samples: samples[group.end] - samples[group.start],
    weight: weights[group.end] - weights[group.start],
    baselineWeight: given.baselineWeights ? baselineWeights[group.end] - baselineWeights[group.start] : 0,
    group,
    children: null,
  });
  const callersOf = ({ group }) => {
    if (group.groups === null) {
      group.groups = splitGroup(order, capture.nodes, group);
      if (group.groups.length > 1) {
        sumOver(group);
      }
    }
    return heaviestFirst(
      group.groups.filter(({ fn, start, end }) => fn !== NONE && samples[end] > samples[start]).map(boxOf),
    );
  };
  order.root.groups ??= splitGroup(order, capture.nodes, order.root);
  sumOver(order.root);
  return boxTree(boxOf(order.root), callersOf({ group: order.root }), callersOf);
}
