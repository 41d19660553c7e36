// Reads the parts of RE2's syntax, which the command line takes, that a browser spells otherwise or lacks.

const PATTERN_TOKENS = new RegExp(
  [
    /\\Q.*?(?:\\E|$)/,
    /\[\^?\]?(?:\[:\^?[a-z]+:\]|\\.|[^\]\\])*\]/,
    /\\[pPx]\{[^}]*\}|\\[pP].|\\x..|\\[0-7]{1,3}|\\./,
    /\(\?[imsU-]*[:)]|\(\?P?<\w+>/,
    /\{\d+(?:,\d*)?\}\??|[*+?]\??|./,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gsu",
);
const CLASS_PARTS = /\[:\^?[a-z]+:\]|\\[pPx]\{[^}]*\}|\\[pP].|\\x..|\\[0-7]{1,3}|\\.|./gsu;

/** Pairs of the first and last character of each range. */
const POSIX_CLASSES = {
  alnum: "09AZaz",
  alpha: "AZaz",
  ascii: "\x00\x7f",
  blank: "\t\t  ",
  cntrl: "\x00\x1f\x7f\x7f",
  digit: "09",
  graph: "!~",
  lower: "az",
  print: " ~",
  punct: "!/:@[`{~",
  space: "\t\r  ",
  upper: "AZ",
  word: "09AZ__az",
  xdigit: "09AFaf",
};

function escapedCode(code) {
  return `\\u{${code.toString(16)}}`;
}

function posixRanges(name, isNegated) {
  const codes = [...POSIX_CLASSES[name]].map((character) => character.charCodeAt(0));
  const edges = isNegated ? [0, ...codes.map((code, i) => code + (i % 2 === 0 ? -1 : 1)), 0x10ffff] : codes;
  return edges
    .map((code, i) => (i % 2 === 1 && edges[i - 1] <= code ? `${escapedCode(edges[i - 1])}-${escapedCode(code)}` : ""))
    .join("");
}

/** One character, escape or named class, as it is written inside the brackets of a RegExp with the flag "u". */
function classPart(part) {
  const [, negation, posixName] = part.match(/^\[:(\^?)([a-z]+):\]$/) ?? [];
  const [, letter, caret, property] = part.match(/^\\([pP])\{?(\^?)([^}]+)/) ?? [];
  if (posixName) {
    return posixRanges(posixName, negation === "^");
  }
  if (property) {
    const sign = (letter === "P") === (caret === "^") ? "p" : "P";
    return `\\${sign}{${property.length > 2 && property !== "Any" ? "Script=" : ""}${property}}`;
  }
  if (/^\\[x0-7]/.test(part)) {
    return escapedCode(
      part[1] === "x" ? Number.parseInt(part.replace(/[\\x{}]/g, ""), 16) : Number.parseInt(part.slice(1), 8),
    );
  }
  return /^\\[A-Za-z\d]/.test(part) ? part.replace("\\a", "\\x07") : escapedCode([...part].at(-1).codePointAt(0));
}

/** The test of one character against a token that stands for one. Throws for what is none. */
export function characterTest(token, ignoresCase) {
  const [, negation, inside] = token.match(/^\[(\^?)(.+)\]$/su) ?? [];
  if (!inside && /^([[*+?]|\\$)/.test(token)) {
    throw new SyntaxError("an operator lacks its operand");
  }
  const parts = inside?.match(CLASS_PARTS) ?? [token];
  const isSingle = (part) => part !== undefined && !/^(\[:|\\[dDsSwWpP])/.test(part);
  let source = "";
  for (let i = 0; i < parts.length; i++) {
    const isRange = parts[i + 1] === "-" && isSingle(parts[i]) && isSingle(parts[i + 2]);
    source += isRange ? `${classPart(parts[i])}-${classPart(parts[i + 2])}` : classPart(parts[i]);
    i += isRange ? 2 : 0;
  }
  return new RegExp(token === "." ? "." : `[${negation ?? ""}${source}]`, ignoresCase ? "isu" : "su");
}

/** Quoted text becomes a token for each of its characters. */
export function tokensOf(source) {
  return source
    .match(PATTERN_TOKENS)
    .flatMap((token) =>
      token.startsWith("\\Q")
        ? [...token.slice(2).replace(/\\E$/, "")].map((character) => `\\x{${character.codePointAt(0).toString(16)}}`)
        : token,
    );
}

/** Whether case is ignored after a token such as "(?i)", "(?s-i:" or "(". No other flag matters within one line. */
export function ignoresCaseAfter(token, ignoresCase) {
  const [, set = "", cleared = ""] = token.match(/^\(\?([imsU]*)(?:-([imsU]*))?[:)]/) ?? [];
  return !cleared.includes("i") && (ignoresCase || set.includes("i"));
}
