// Shortens a name where it says least, by the rule of Label.java, in the SVG flame graph and on the report page alike.
//
// Room is in columns. `widthOf` gives a character's, which in a proportional font is a fraction.

const MIN_COLUMNS_TO_MARK_START = 8;
const FIRST_WIDE_CHARACTER = 0x2e80;
const COMMON_METHOD = /^(|\d.*|run|Run|runImpl|Process|\{pass\}|operator\(\)|<init>|cold|runOn.*|virtual#.*)$/s;
const TELLING_WORD =
  /(?!Pass|Impl|Legacy|Base|Manager)(?:(?<=[^A-Za-z\d\x80-\uffff])[A-Za-z\d]|(?<=[a-z\d])[A-Z]|(?<=[A-Z])[A-Z][a-z])/y;

/** An address's library; or a vendor's or a project's capitals, and the first of the next word. */
const PREFIX = /^(?:.*\[\+|[A-Z]{5,})/s;

export const MIN_COLUMNS = 3;

function monospacedWidth(character) {
  return character.codePointAt(0) < FIRST_WIDE_CHARACTER ? 1 : 2;
}

/** The longest start of the text that fits. */
export function fittingStart(text, columns, widthOf = monospacedWidth) {
  let used = 0;
  let end = 0;
  for (const character of text) {
    used += widthOf(character);
    if (used > columns) {
      break;
    }
    end += character.length;
  }
  return text.slice(0, end);
}

/** For a name that has no parts, such as a thread's. */
export function plainLabel(name) {
  return { full: name, brief: name, stem: name };
}

/** `brief` is a function's class and method, and `stem` the one of those that says more. */
export function functionLabel(full) {
  const name = full.replace(/ \(recovered\)$/, "");
  const [, pass, rest] = name.match(/PassModel<(?:[^>]*:)?([^>]*)(>.*)/s) ?? [];
  if (rest) {
    return { full, brief: `<${pass}${rest}`, stem: pass };
  }
  const separator = name.includes("::") ? "::" : ".";
  const isScoped = separator === "::" || !/[ [@]/.test(name);
  let [ownerStart, memberStart] = [0, 0];
  for (let at = 0, depth = 0; isScoped && at < name.length; at++) {
    depth += "<({".includes(name[at]) - ">)}".includes(name[at]);
    if (depth === 0 && at >= memberStart && name.startsWith(separator, at)) {
      [ownerStart, memberStart] = [memberStart, at + separator.length];
    } else if (name[at] === "/" && separator === ".") {
      [ownerStart, memberStart] = [at + 1, at + 1];
    }
  }
  const member = name.slice(memberStart);
  const isCommon = COMMON_METHOD.test(member) && ownerStart < memberStart;
  return {
    full,
    brief: name.slice(ownerStart),
    stem: isCommon ? name.slice(ownerStart, memberStart - separator.length) : member,
  };
}

function alikeLength(text, other) {
  let length = 0;
  while (text !== other && text[length] === other[length]) {
    length++;
  }
  return length;
}

/** Where the text begins to say what the others do not. */
function tellingStart(text, others) {
  const alike = Math.max(text.match(PREFIX)?.[0].length ?? 0, ...others.map((other) => alikeLength(text, other)));
  for (let start = Math.min(alike, text.length - 1); start > 0; start--) {
    TELLING_WORD.lastIndex = start;
    if (TELLING_WORD.test(text)) {
      return start;
    }
  }
  return 0;
}

/** @param neighbours the labels in its row */
export function fitLabel({ full, brief, stem }, columns, neighbours, widthOf = monospacedWidth) {
  const fits = (text, room = columns) => fittingStart(text, room, widthOf) === text;
  const cut = (text, room = columns) =>
    fits(text, room) ? text : `${fittingStart(text, room - widthOf("\u2026"), widthOf)}\u2026`;
  const whole = [full, brief].find((text) => fits(text));
  if (whole !== undefined) {
    return whole;
  }
  const isAmbiguous = brief.endsWith(stem) && neighbours.some((other) => other.stem === stem && other.brief !== brief);
  const text = isAmbiguous ? brief : stem;
  const others = neighbours.map((other) => (isAmbiguous ? other.brief : other.stem));
  const start = fits(text) ? 0 : tellingStart(text, others);
  if (3 * start <= columns) {
    return cut(text);
  }
  const rest = text.slice(start);
  const spareColumns = [...rest].reduce((room, character) => room - widthOf(character), columns);
  return spareColumns >= widthOf("\u2026")
    ? cut(text.slice(0, start), spareColumns) + rest
    : cut((columns < MIN_COLUMNS_TO_MARK_START ? "" : "\u2026") + rest);
}
