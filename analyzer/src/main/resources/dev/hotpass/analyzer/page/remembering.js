/** Remembers the last result for as long as every argument is the same. */
export function remembering(compute) {
  let lastArguments = null;
  let result;
  return (...given) => {
    if (lastArguments === null || given.some((argument, i) => argument !== lastArguments[i])) {
      result = compute(...given);
      lastArguments = given;
    }
    return result;
  };
}
