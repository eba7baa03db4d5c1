import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InvertedIndex } from '../../src/memory/inverted-index';
import { concatenate, fingerprint, invert, select } from '../../src/memory/postings';

const terms = fc
  .dictionary(fc.constantFrom('a', 'b', 'c', 'd', 'e', 'constructor', 'toString'), fc.constantFrom(0.5, 0.7, 1, 2.2, 9))
  .map((counts) => new Map(Object.entries(counts).sort()));
const contentOf = (key) => JSON.stringify([...key]);

/** The score of each distinct key that matches, best first. */
function slowSearch(keys, query) {
  const meanLength = keys.reduce((total, key) => total + key.size, 0) / keys.length;
  const termScore = (key, [term, weight]) => {
    const [count, holders] = [key.get(term) ?? 0, keys.filter((other) => other.has(term)).length];
    const rarity = Math.log(1 + (keys.length - holders + 0.5) / (holders + 0.5));
    return (weight * rarity * count * 2.2) / (count + 1.2 * (0.5 + (0.5 * key.size) / meanLength));
  };
  const scoreOf = (key) =>
    query.reduce((total, part) => total + Math.max(0, ...[...part].map((term) => termScore(key, term))), 0);
  const scores = keys.map((key) => [contentOf(key), scoreOf(key)]).filter(([, score]) => score > 0);
  return new Map(scores.sort((a, b) => b[1] - a[1]));
}

test('however documents are merged into segments and dropped from them, search equals BM25 computed the slow way', () => {
  const documents = fc.array(fc.record({ keys: fc.array(terms, { maxLength: 5 }), kept: fc.boolean() }));
  const cases = [
    fc.array(documents, { maxLength: 5 }),
    fc.array(terms, { maxLength: 5 }),
    fc.integer({ min: 1, max: 6 }),
  ];
  fc.assert(
    fc.property(...cases, (segments, query, limit) => {
      const postings = segments.map((segment) =>
        select(
          concatenate(segment.map(({ keys }) => invert(keys, keys.map(contentOf)))),
          segment.map(({ kept }) => kept),
        ),
      );
      const left = segments.map((segment) => segment.flatMap(({ keys, kept }) => (kept ? keys : [])));
      const expected = slowSearch(left.flat(), query);
      const hits = new InvertedIndex(postings).search(query, limit, () => 0);
      const contents = hits.map(({ segment, passage }) => contentOf(left[segment][passage]));
      const scores = hits.map(({ score }) => expect.closeTo(score, 8));
      expect([...expected.values()].slice(0, limit)).toEqual(scores);
      expect(contents.map((content) => expected.get(content))).toEqual(scores);
      expect(new Set(contents).size).toBe(hits.length);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('words that are nearly alike have different fingerprints', () => {
  const words = Array.from({ length: 200_000 }, (_, i) => [
    i.toString(36),
    String.fromCharCode(0x4e00 + (i % 500), 0x4e00 + i / 500),
  ]);
  expect(new Set(words.flat().map(fingerprint)).size).toBe(400_000);
});
