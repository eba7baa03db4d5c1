// One mistyped word matches no key, and the encoder reads it as meaningless pieces.
import { termOf } from '../text/terms';
import { tokenize } from '../text/tokens';
import type { Corpus } from './corpus';

/** Whole words only, not parts of flags or paths. A shorter one is a slip away from too many others. */
const PLAIN_WORD = /(?<!\S)[A-Za-z][a-z]{5,24}(?=[?,.!]?(?:\s|$))/g;
const LETTERS = 'abcdefghijklmnopqrstuvwxyz'.split('');

const stemOf = (word: string): string => tokenize(word).map(termOf).join('');

/**
 * The word with two neighbours swapped, or one letter added, dropped or changed. People seldom miss the first letter,
 * and another last letter more often makes another word, as in "systemd".
 */
function slipsOf(word: string): string[] {
  const cuts = Array.from(word, (_, i) => [word.slice(0, i + 1), word.slice(i + 1)] as const);
  const inner = cuts.filter(([, tail]) => tail.length > 1);
  return [
    ...inner.map(([head, tail]) => head + tail.charAt(1) + tail.charAt(0) + tail.slice(2)),
    ...cuts.flatMap(([head, tail]) => LETTERS.map((letter) => head + letter + tail)),
    ...inner.map(([head, tail]) => head + tail.slice(1)),
    ...inner.flatMap(([head, tail]) => LETTERS.map((letter) => head + letter + tail.slice(1))),
  ];
}

/** Replaces each word that is neither in the documents nor a known word with a known one of theirs that is a slip away. */
export function respell(question: string, corpus: Corpus, isKnown: (word: string) => boolean): string {
  return question.replace(PLAIN_WORD, (typed) => {
    const word = typed.toLowerCase();
    if (isKnown(word) || isKnown(stemOf(word)) || corpus.holds(stemOf(word))) return typed;
    return slipsOf(word).find((other) => isKnown(other) && corpus.holds(stemOf(other))) ?? typed;
  });
}
