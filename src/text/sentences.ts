import type { Range } from './range';

// Intl.Segmenter is quadratic on Node 20, ends a sentence at "Dr." and cannot be told where code stands.
const SENTENCE_END = /[.!?]["'”’)\]]{0,3}(?=\s)|[。！？；]["'”’）」]{0,3}/g;
const ABBREVIATION = /(?:^|[\s(])(?:mr|mrs|ms|dr|prof|st|vs|fig|approx|cf|e\.g|i\.e|u\.s)\.$/i;
const INITIAL = /(?:^|\s)(?:\p{Lu}|^\d+)\.$/u;
const LONGEST_ABBREVIATION = 9;

/** Drops the white space at both ends of a range. */
export function trimRange(text: string, { start, end }: Range): Range {
  const part = text.slice(start, end);
  return { start: end - part.trimStart().length, end: start + part.trimEnd().length };
}

/** The sentences of one block of prose. None ends inside a literal, and a literal may begin one in lower case. */
export function splitSentences(text: string, literals: readonly Range[] = []): Range[] {
  const sentences: Range[] = [];
  let start = 0;
  let nextLiteral = 0;
  for (const match of text.matchAll(SENTENCE_END)) {
    const end = match.index + match[0].length;
    while ((literals[nextLiteral]?.end ?? Infinity) <= match.index) nextLiteral++;
    const literalStart = literals[nextLiteral]?.start ?? Infinity;
    if (literalStart <= match.index) continue;
    const tail = text.slice(Math.max(0, end - LONGEST_ABBREVIATION), end);
    if (ABBREVIATION.test(tail) || INITIAL.test(tail)) continue;
    if (/\bno\.$/i.test(tail) && /^\s\d/.test(text.slice(end, end + 2))) continue;
    const abbreviated = /(?:etc|\.\p{L}|\.\.)\.$/u.test(tail) || !match[0].endsWith('.');
    if (abbreviated && /^\s+\p{Ll}/u.test(text.slice(end, end + 3)) && literalStart !== end + 1) continue;
    sentences.push(trimRange(text, { start, end }));
    start = end;
  }
  sentences.push(trimRange(text, { start, end: text.length }));
  return sentences.filter((sentence) => sentence.start < sentence.end);
}

const STANZA = /\S[^\n]*(?:\n[^\S\n]*\S[^\n]*){0,4}/g;

/** What stands for sentences in code: runs of up to five lines with no empty line between them. */
export function splitStanzas(code: string): Range[] {
  return Array.from(code.matchAll(STANZA), ({ index, 0: lines }) => ({
    start: index,
    end: index + lines.trimEnd().length,
  }));
}
