import { tokenize } from './tokens';

export const wordsOf = (text: string): Set<string> =>
  new Set(tokenize(text).flatMap(({ kind, form }) => (kind === 'sign' ? [] : form)));

/** The share of two texts' words that they have in common, from 0 to 1. */
export function sharedBy(a: Set<string>, b: Set<string>): number {
  return (2 * [...a].filter((word) => b.has(word)).length) / Math.max(1, a.size + b.size);
}
