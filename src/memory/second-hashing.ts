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

/** The openings of the sections whose headings are named in a passage, those in `bridge` first. */
export function namedBy(corpus: Corpus, from: Passage, bridge: Sentence): Passage[] {
  const names = new Map([bridge, ...from.sentences].flatMap(namesIn).map((name) => [lettersOf(name), name]));
  const isHeaded = ({ section, heading }: Passage, letters: string): boolean =>
    section !== from.section && lettersOf(heading.at(-1) ?? '') === letters;
  return [...names].slice(0, MOST_NAMES).flatMap(([letters, name]) => {
    const found = corpus.hash(name, HEADING_MATCHES).find(({ passage }) => isHeaded(passage, letters))?.passage;
    const passages = found ? corpus.passagesIn(found.document) : [];
    return passages.filter(({ section }) => section === found?.section).slice(0, OPENING_PASSAGES);
  });
}

/** Where a bridge may lead: to passages that share its rare terms, to sections that it names, and to its neighbours. */
export function hashFrom(corpus: Corpus, question: string, from: Passage, bridge: Sentence, limit: number): Hashed[] {
  const hashed = corpus.hashAgain(question, from, bridge, limit);
  const all = corpus.passagesIn(from.document);
  const neighbours = [-1, 1].flatMap((step) => all[all.indexOf(from) + step] ?? []);
  const others = [...new Set([...namedBy(corpus, from, bridge), ...neighbours])].filter((other) =>
    hashed.every(({ passage }) => passage !== other),
  );
  return [...hashed, ...others.map((passage) => ({ passage, score: hashed.at(-1)?.score ?? 1 }))];
}
