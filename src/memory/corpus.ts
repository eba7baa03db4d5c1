import type { Document } from '../documents/document';
import { joinedTermsOf, termOf, termsOf } from '../text/terms';
import { tokenize } from '../text/tokens';
import { InvertedIndex, type WeightedTerms } from './inverted-index';
import { passagesOf, textOf, titleOf, type Passage, type Sentence } from './passages';

/** A passage that key hashing picked, with its keyword score. */
export interface Hashed {
  passage: Passage;
  score: number;
}

/** The words that mean nearly the same as a word, each with its likeness from 0 to 1. */
export type RelatedWords = (word: string) => [string, number][];

// How much a term counts by where it stands.
const OWN_HEADING = 1.5;
const OUTER_HEADING = 0.7;
const LEAD = 0.5;
const JOINED_WORDS = 0.5;
const RELATED_WORD = 1.1;
const ALREADY_MATCHED = 0.3;
/** How many rare terms of the sentence just read are hashed again. */
const BRIDGE_TERMS = 6;

const termsIn = (text: string): string[] => termsOf(tokenize(text));

function keyOf(passage: Passage): Map<string, number> {
  const key = new Map<string, number>();
  const count = (text: string, weight: number): void => {
    for (const term of termsIn(text)) key.set(term, (key.get(term) ?? 0) + weight);
  };
  titleOf(passage).forEach((part, i, title) => {
    count(part, i === title.length - 1 ? OWN_HEADING : OUTER_HEADING);
  });
  count(passage.lead ?? '', LEAD);
  for (const sentence of passage.sentences) count(textOf(sentence), 1);
  return key;
}

function queryOf(question: string): Map<string, number> {
  const tokens = tokenize(question);
  return new Map([
    ...joinedTermsOf(tokens).map((term) => [term, JOINED_WORDS] as const),
    ...termsOf(tokens).map((term) => [term, 1] as const),
  ]);
}

/** For each term of a query, the terms that may stand for it: at first only itself. */
const alternativesFor = (query: WeightedTerms): Map<string, Map<string, number>> =>
  new Map([...query].map(([term, weight]) => [term, new Map([[term, weight]])]));

/** Breaks ties by place, so that the order in which files were indexed never shows in an answer. */
function byPlace({ document: a, sentences: [x] }: Passage, { document: b, sentences: [y] }: Passage): number {
  if (a !== b) return (a.root ?? 0) - (b.root ?? 0) || (a.file < b.file ? -1 : 1);
  return x && y ? x.blockIndex - y.blockIndex || x.start - y.start : 0;
}

/** The passages of a set of documents, and the paper's key hashing over them. */
export class Corpus {
  private readonly index = new InvertedIndex<Passage>();
  private readonly passages = new Map<Document, Passage[]>();

  constructor(documents: Iterable<Document> = []) {
    for (const document of documents) this.add(document);
  }

  add(document: Document): void {
    const passages = passagesOf(document);
    this.passages.set(document, passages);
    for (const passage of passages) this.index.add(passage, keyOf(passage));
  }

  remove(document: Document): void {
    for (const passage of this.passagesIn(document)) this.index.remove(passage);
    this.passages.delete(document);
  }

  passagesIn(document: Document): Passage[] {
    return this.passages.get(document) ?? [];
  }

  /** The number of sentences and rows. Windows are made per question, so they are not counted. */
  countMemories(): number {
    return [...this.passages.values()].flat().reduce((sum, { sentences }) => sum + sentences.length, 0);
  }

  holds(term: string): boolean {
    return this.index.frequency(term) > 0;
  }

  rarity(term: string): number {
    return this.index.rarity(term);
  }

  /** The passages whose keys best match the question's words, or words related to them, best first. */
  hash(question: string, limit: number, relatedTo?: RelatedWords): Hashed[] {
    const query = alternativesFor(queryOf(question));
    for (const token of tokenize(question)) {
      const term = termOf(token);
      if (!term) continue;
      const alternatives = query.get(term);
      for (const [word, likeness] of relatedTo?.(token.form) ?? []) {
        const [other] = termsIn(word);
        if (!other || query.has(other) || alternatives?.has(other)) continue;
        // A stand-in never counts as rarer than the word that was asked.
        alternatives?.set(other, RELATED_WORD * likeness * Math.min(1, this.rarity(term) / this.rarity(other)));
      }
    }
    return this.best(query.values(), limit);
  }

  /** Other passages that name what `bridge` names, and hold the part of the question that its passage left open. */
  hashAgain(question: string, from: Passage, bridge: Sentence, limit: number): Hashed[] {
    const query = queryOf(question);
    const read = keyOf(from);
    const fresh = [...new Set(termsIn(`${textOf(bridge)}\n${from.heading.at(-1) ?? ''}`))]
      .filter((term) => !query.has(term) && this.index.frequency(term) > 1)
      .sort((a, b) => this.rarity(b) - this.rarity(a));
    for (const [term, weight] of query) if (read.has(term)) query.set(term, weight * ALREADY_MATCHED);
    fresh.forEach((term, i) => query.set(term, i < BRIDGE_TERMS ? 0.6 : 0.2));
    return this.best(alternativesFor(query).values(), limit + 1)
      .filter(({ passage }) => passage !== from)
      .slice(0, limit);
  }

  /** Exact copies of a passage count once. */
  private best(query: Iterable<WeightedTerms>, limit: number): Hashed[] {
    const hits = this.index.search(query).sort((a, b) => b.score - a.score || byPlace(a.item, b.item));
    const distinct = new Map<string, Hashed>();
    for (const { item: passage, score } of hits) {
      if (distinct.size === limit) break;
      const content = [...passage.heading, ...passage.sentences.map(textOf)].join('\n');
      if (!distinct.has(content)) distinct.set(content, { passage, score });
    }
    return [...distinct.values()];
  }
}
