// Fits a name into a box, by the rule of Label.java.

const MIN_COLUMNS = 3;
const FIRST_WIDE_CHARACTER = 0x2e80;

/** The longest start of the text that fits. */
export function fittingStart(text, columns) {
  let used = 0;
  let end = 0;
  for (const character of text) {
    used += character.codePointAt(0) < FIRST_WIDE_CHARACTER ? 1 : 2;
    if (used > columns) {
      break;
    }
    end += character.length;
  }
  return text.slice(0, end);
}

export function fitLabel(graph, frame, boxPixels) {
  const columns = Math.floor((boxPixels - 2 * graph.paddingPixels) / graph.columnPixels);
  if (columns < MIN_COLUMNS) {
    return "";
  }
  const whole = [frame.label, frame.brief].find((text) => fittingStart(text, columns) === text);
  return whole ?? `${fittingStart(frame.brief, columns - 1)}\u2026`;
}
