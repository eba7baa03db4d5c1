import type { Range } from './range';

// Intl.Segmenter is quadratic on Node 20, ends a sentence at "Dr." and cannot be told where code stands.
const SENTENCE_END = /[.!?]["'”’)\]]{0,3}(?=\s)|[。！？；]["'”’）」]{0,3}/g;
const ABBREVIATION = /(?:^|[\s(])(?:mr|mrs|ms|dr|prof|st|vs|fig|approx|cf|e\.g|i\.e|u\.s)\.$/i;
/** These can also end a sentence, so they do unless a digit or a small letter follows. */
const SOMETIMES_LAST =
  /(?:\b(?:etc|no|inc|ltd|co|corp|ave|jr|sr|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)|\.\p{L}|\.\.)\.$|[^.]$/iu;
const INITIAL = /(?:^|\s)(?:\p{Lu}|^\d+)\.$/u;
const OPENING_WORD = /^\s+(?:The|A|An|It|This|These|They|We|You|If|In)\s/;
const LONGEST_ABBREVIATION = 9;
/** The name of a `name: value` line, of up to four words. */
const FIELD_NAME = /^(?:[^\s:：]{1,40} ){0,3}[^\s:：]{1,40}(?=: |：)/;

/** The name and the value's range, if this range of the text reads `name: value`. */
export function fieldIn(text: string, { start, end }: Range): (Range & { name: string }) | undefined {
  const [name] = FIELD_NAME.exec(text.slice(start, end)) ?? [];
  return name ? { name, ...trimRange(text, { start: start + name.length + 1, end }) } : undefined;
}

/** The starts of `name: value` lines. A wrapped line of prose may look like one, but seldom two in a row. */
function fieldStarts(text: string, lineStarts: readonly number[]): number[] {
  const isField = lineStarts.map(
    (start, i) => fieldIn(text, { start, end: lineStarts[i + 1] ?? text.length }) !== undefined,
  );
  return lineStarts.filter((start, i) => isField[i] && (isField[i - 1] === true || isField[i + 1] === true));
}

/** Drops the white space at both ends of a range. */
function trimRange(text: string, { start, end }: Range): Range {
  const part = text.slice(start, end);
  return { start: end - part.trimStart().length, end: start + part.trimEnd().length };
}

/**
 * The sentences of one block of prose. None ends inside a literal, and a literal may begin one in lower case.
 * `lineStarts` tells where the source's lines begin, since each `name: value` line is a sentence of its own.
 */
export function splitSentences(
  text: string,
  literals: readonly Range[] = [],
  lineStarts: readonly number[] = [],
): Range[] {
  const ends = [...fieldStarts(text, lineStarts), text.length];
  let nextLiteral = 0;
  for (const match of text.matchAll(SENTENCE_END)) {
    const end = match.index + match[0].length;
    while ((literals[nextLiteral]?.end ?? Infinity) <= match.index) nextLiteral++;
    const literalStart = literals[nextLiteral]?.start ?? Infinity;
    const [tail, next] = [text.slice(Math.max(0, end - LONGEST_ABBREVIATION), end), text.slice(end, end + 9)];
    const goesOn =
      literalStart <= match.index ||
      ABBREVIATION.test(tail) ||
      (INITIAL.test(tail) && !OPENING_WORD.test(next)) ||
      (SOMETIMES_LAST.test(tail) && /^\s+[\p{Ll}\d]/u.test(next) && literalStart !== end + 1);
    if (!goesOn) ends.push(end);
  }
  return ends
    .sort((a, b) => a - b)
    .map((end, i) => trimRange(text, { start: ends[i - 1] ?? 0, end }))
    .filter(({ start, end }) => start < end);
}

const STANZA = /\S[^\n]*(?:\n[^\S\n]*\S[^\n]*){0,4}/g;

/** What stands for sentences in code: runs of up to five lines with no empty line between them. */
export function splitStanzas(code: string): Range[] {
  return Array.from(code.matchAll(STANZA), ({ index, 0: lines }) => ({
    start: index,
    end: index + lines.trimEnd().length,
  }));
}
