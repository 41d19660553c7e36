// What a search matches, in the SVG flame graph and on the report page alike.
//
// A browser's own regular expressions backtrack, and ".*.*Module" on long C++ names would freeze the page. So a pattern
// becomes an automaton, whose states are worked out as they are met. RegExp only ever tests a single character.

import { characterTest, ignoresCaseAfter, tokensOf } from "./re2-syntax.js";

const MAX_PATTERN_NODES = 5000;
const REPEAT_BOUNDS = { "*": [0, Infinity], "+": [1, Infinity], "?": [0, 1] };

/** An assertion looks at the kinds of character on its two sides: "" for none, "w" for a word's, "-" for any other. */
const ASSERTIONS = new Map([
  ["^", (before) => before === ""],
  ["$", (_, after) => after === ""],
  ["\\A", (before) => before === ""],
  ["\\z", (_, after) => after === ""],
  ["\\b", (before, after) => (before === "w") !== (after === "w")],
  ["\\B", (before, after) => (before === "w") === (after === "w")],
]);

function repeatBounds(token = "") {
  const [, least, comma, most] = token.match(/^\{(\d+)(,?)(\d*)\}/) ?? [];
  return least ? [Number(least), comma && !most ? Infinity : Number(most || least)] : REPEAT_BOUNDS[token[0]];
}

/** Returns the nodes, and the one to start from. Node 0 is the match. Throws for what is no pattern. */
function patternNodes(source, startsIgnoringCase) {
  const tokens = tokensOf(source);
  let ignoresCase = startsIgnoringCase;
  const nodes = [{ next: [] }];
  const add = (node) => {
    if (nodes.length === MAX_PATTERN_NODES) {
      throw new RangeError("the pattern is too long");
    }
    return nodes.push(node) - 1;
  };

  // Each part of the pattern is a function that takes the node to go on with, and returns its own first.
  function atom() {
    const token = tokens.shift();
    if (token.startsWith("(")) {
      // A flag holds to the end of the group that it stands in.
      const outside = ignoresCase;
      ignoresCase = ignoresCaseAfter(token, ignoresCase);
      if (token.endsWith(")")) {
        return (next) => next;
      }
      const group = alternatives();
      ignoresCase = outside;
      if (tokens.shift() !== ")") {
        throw new SyntaxError("a group is not closed");
      }
      return group;
    }
    const test = ASSERTIONS.has(token)
      ? { holds: ASSERTIONS.get(token) }
      : { takes: characterTest(token, ignoresCase) };
    return (next) => add({ ...test, next: [next] });
  }

  function repeated(part, [least, most]) {
    return (next) => {
      let first = most === Infinity ? add({ next: [] }) : next;
      if (most === Infinity) {
        nodes[first].next = [part(first), next];
      }
      for (let count = most === Infinity ? least : most; count > 0; count--) {
        first = add({ next: count > least ? [part(first), next] : [part(first)] });
      }
      return first;
    };
  }

  function alternatives() {
    const sequences = [[]];
    while (tokens.length > 0 && tokens[0] !== ")") {
      if (tokens[0] === "|") {
        tokens.shift();
        sequences.push([]);
      } else {
        const part = atom();
        sequences.at(-1).push(repeatBounds(tokens[0]) ? repeated(part, repeatBounds(tokens.shift())) : part);
      }
    }
    return (next) => add({ next: sequences.map((parts) => parts.reduceRight((rest, part) => part(rest), next)) });
  }

  const first = alternatives()(0);
  if (tokens.length > 0) {
    throw new SyntaxError("a group is not opened");
  }
  return { nodes, first };
}

function automatonFor(source, ignoresCase) {
  const { nodes, first } = patternNodes(source, ignoresCase);
  const states = new Map();
  const found = {};
  const stateOf = (pending, before) => {
    const key = `${before}${[...pending].sort()}`;
    return states.get(key) ?? states.set(key, { pending, before, moves: new Map() }).get(key);
  };

  function moveFrom({ pending, before }, character) {
    const after = character && (/\w/.test(character) ? "w" : "-");
    const reached = new Set([first, ...pending]);
    const moved = new Set();
    for (const id of reached) {
      const { takes, holds, next } = nodes[id];
      if (takes ? takes.test(character) : !holds || holds(before, after)) {
        for (const target of next) {
          (takes ? moved : reached).add(target);
        }
      }
    }
    return reached.has(0) ? found : stateOf(moved, after);
  }

  const start = stateOf([], "");
  return (text) => {
    let state = start;
    for (let i = 0; i <= text.length && state !== found; i++) {
      const character = text.codePointAt(i) > 0xffff ? text.slice(i, ++i + 1) : text.charAt(i);
      state = state.moves.get(character) ?? state.moves.set(character, moveFrom(state, character)).get(character);
    }
    return state === found;
  };
}

/**
 * Returns the test of a name against a query, as plain text or as a regular expression. Case counts once the query has
 * a capital, or names a case. Brackets around a whole word or an address are text, as in "[unknown]" and "libfoo.so[+29c3f0]".
 */
function matcherFor(query) {
  const mindsCase = query !== query.toLowerCase() || /\[:\^?(upper|lower):\]/.test(query);
  const contains = (text) => (mindsCase ? text : text.toLowerCase()).includes(query);
  if (!/[\\^$.|?*+([{]/.test(query) || /^\[[\w. :-]*\]?(\[\+[0-9a-f]*\]?)?$|^[\w.+-]*\[\+[0-9a-f]*\]?$/.test(query)) {
    return contains;
  }
  try {
    const matches = automatonFor(query, !mindsCase);
    return (text) => matches(text) || contains(text);
  } catch {
    // Half a signature, such as "run(llvm::", is no regular expression.
    return contains;
  }
}

/**
 * Returns the tests of a function's name and of its library. It reads the prefixes of Query.java: "sym:" and "lib:"
 * search one of the two, and "refs:" finds a whole word as it is written. A second colon makes it C++, and no prefix.
 */
export function matchersFor(query) {
  const [, prefix, rest] = query.match(/^(?:(refs|sym|lib):(?=[^:]))?(.*)$/s);
  const word = prefix === "refs" && new RegExp(`(?<![\\p{L}\\p{Nd}_])${regexFor(rest)}(?![\\p{L}\\p{Nd}_])`, "u");
  const matches = word ? (text) => word.test(text) : matcherFor(rest);
  const never = () => false;
  return { inName: prefix === "lib" ? never : matches, inLibrary: prefix === "sym" ? never : matches };
}

/** The regular expression that matches just this text. */
export function regexFor(text) {
  return text.replace(/[\\^$.|?*+()[\]{}]/g, "\\$&");
}
