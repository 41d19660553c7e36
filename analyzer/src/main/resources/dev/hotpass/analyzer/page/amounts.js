// Samples and their weights for each id of some table, as columns.

export function newAmounts(size) {
  return { samples: new Float64Array(size), weights: new Float64Array(size) };
}

export function amountAt(amounts, id) {
  return { samples: amounts.samples[id], weight: amounts.weights[id] };
}

export function sumOver(amounts, ids) {
  const sum = { samples: 0, weight: 0 };
  for (let i = 0; i < ids.length; i++) {
    sum.samples += amounts.samples[ids[i]];
    sum.weight += amounts.weights[ids[i]];
  }
  return sum;
}

/** The `limit` ids that come first by weight, then by the second column and by `tieOrder`, without sorting the others. */
export function heaviest(ids, weights, limit, tieWeights = weights, tieOrder = () => 0) {
  const order = (a, b) => weights[b] - weights[a] || tieWeights[b] - tieWeights[a] || tieOrder(a, b) || a - b;
  let kept = [];
  let last = null;
  for (let i = 0; i < ids.length; i++) {
    const isHeavier = last === null || (weights[ids[i]] >= weights[last] && order(ids[i], last) < 0);
    if (isHeavier && kept.push(ids[i]) === 2 * limit) {
      kept = kept.sort(order).slice(0, limit);
      last = kept[limit - 1];
    }
  }
  return kept.sort(order).slice(0, limit);
}
