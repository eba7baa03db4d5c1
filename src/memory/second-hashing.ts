import { firstWhere } from '../documents/block';
import { overlaps } from '../text/range';
import type { Corpus, Hashed } from './corpus';
import type { Passage, Sentence } from './passages';

/** A heading is among the first keyword matches for its own words. */
const HEADING_MATCHES = 10;
const MOST_NAMES = 4;
const OPENING_PASSAGES = 2;

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** What a sentence sets as code or links to. A link names its target by its text, and by its anchor. */
function namesIn(sentence: Sentence): string[] {
  const { text, literals, links = [] } = sentence.block;
  const anchors = links.filter((link) => overlaps(link, sentence)).map(({ target }) => target.split('#')[1] ?? '');
  const texts = [...links, ...literals]
    .filter((range) => overlaps(range, sentence))
    .map(({ start, end }) => text.slice(start, end));
  return [...anchors, ...texts].filter(lettersOf);
}

/** The passage so many places from another in its document. A huge document is not unpacked to find it. */
function stepFrom(corpus: Corpus, from: Passage, steps: number): Passage | undefined {
  const all = corpus.passagesIn(from.document);
  const [own] = from.sentences as [Sentence];
  const at = firstWhere(all, ({ sentences }) => {
    const [{ blockIndex, start }] = sentences as [Sentence];
    return (blockIndex - own.blockIndex || start - own.start) >= 0;
  });
  return all[at + steps];
}

/** The openings of the sections whose headings are named in a passage, those in `bridge` first. */
function namedBy(corpus: Corpus, from: Passage, bridge: Sentence): Passage[] {
  const names = new Map([bridge, ...from.sentences].flatMap(namesIn).map((name) => [lettersOf(name), name]));
  const isHeaded = ({ section, heading }: Passage, letters: string): boolean =>
    section !== from.section && lettersOf(heading.at(-1) ?? '') === letters;
  return [...names].slice(0, MOST_NAMES).flatMap(([letters, name]) => {
    const found = corpus.hash(name, HEADING_MATCHES).find(({ passage }) => isHeaded(passage, letters))?.passage;
    if (!found) return [];
    const opening = Array.from({ length: OPENING_PASSAGES }, (_, i) => stepFrom(corpus, found, i - found.position));
    return opening.flatMap((passage) => (passage && passage.section === found.section ? passage : []));
  });
}

/** Where a bridge may lead: to passages that share its rare terms, to sections that it names, and to its neighbours. */
export function hashFrom(corpus: Corpus, question: string, from: Passage, bridge: Sentence, limit: number): Hashed[] {
  const hashed = corpus.hashAgain(question, from, bridge, limit);
  const neighbours = [-1, 1].flatMap((step) => stepFrom(corpus, from, step) ?? []);
  const others = [...new Set([...namedBy(corpus, from, bridge), ...neighbours])].filter((other) =>
    hashed.every(({ passage }) => passage !== other),
  );
  return [...hashed, ...others.map((passage) => ({ passage, score: hashed.at(-1)?.score ?? 1 }))];
}
