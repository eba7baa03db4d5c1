import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InvertedIndex } from '../../src/memory/inverted-index';

const terms = fc
  .dictionary(fc.constantFrom('a', 'b', 'c', 'constructor', 'toString'), fc.integer({ min: 1, max: 3 }))
  .map((counts) => new Map(Object.entries(counts)));

function slowSearch(keys, query) {
  const all = [...keys.values()];
  const meanLength = all.reduce((total, key) => total + key.size, 0) / all.length;
  const termScore = (key, [term, weight]) => {
    const [count, holders] = [key.get(term) ?? 0, all.filter((other) => other.has(term)).length];
    const rarity = Math.log(1 + (all.length - holders + 0.5) / (holders + 0.5));
    return (weight * rarity * count * 2.2) / (count + 1.2 * (0.5 + (0.5 * key.size) / meanLength));
  };
  const scoreOf = (key) =>
    query.reduce((total, part) => total + Math.max(0, ...[...part].map((term) => termScore(key, term))), 0);
  return [...keys].map(([item, key]) => [item, scoreOf(key)]).filter(([, score]) => score > 0);
}

test('after any additions and removals, search equals BM25 computed the slow way', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(5), fc.option(terms))), fc.array(terms, { maxLength: 3 }), (steps, query) => {
      const [index, keys] = [new InvertedIndex(), new Map()];
      for (const [item, key] of steps) {
        if (key) index.add(item, key);
        else index.remove(item);
        if (key) keys.set(item, key);
        else keys.delete(item);
      }
      expect(Object.fromEntries(index.search(query).map(({ item, score }) => [item, score]))).toEqual(
        Object.fromEntries(slowSearch(keys, query).map(([item, score]) => [item, expect.closeTo(score, 8)])),
      );
    }),
    { seed: 1, numRuns: 200 },
  );
});
