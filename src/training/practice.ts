// Practice questions, made from the documents themselves. Each hides from its target the words that gave it away.
import { posix } from 'node:path';
import { sourceRange, type Block } from '../documents/block';
import type { Document } from '../documents/document';
import { spotsIn, type Spot } from '../memory/anchors';
import type { Corpus, RelatedWords } from '../memory/corpus';
import { textOf, titleOf, type Passage } from '../memory/passages';
import { contains, type Range } from '../text/range';
import { termOf } from '../text/terms';
import { tokenize, type Token } from '../text/tokens';
import type { LabelledQuestion, Region } from './collection';
import { shuffled, type Random } from './random';

export interface Practice extends LabelledQuestion {
  kind: keyof typeof MAKERS;
  /** The document that the answer stands in. */
  document: Document;
  /** The heading that was asked: it is taken out of its passages' keys. */
  hiddenHeading?: Block;
  /** The passage that the question was taken from, where that is not the answer: it is left out. */
  hiddenPassage?: Passage;
}

type Draft = Pick<Practice, 'question' | 'hiddenHeading' | 'hiddenPassage'> & { answer?: string; spots: Spot[] };

interface Source {
  corpus: Corpus;
  passages: Passage[];
  /** Another question for the same words, as a person who had not read the sentence might type it. */
  reworded: (text: string) => string;
}

const QUESTION_WORDS = 6;
const SWAPPED_WORDS = 0.35;
const LEAST_LIKENESS = 0.45;

const wordsIn = (text: string): Token[] => tokenize(text).filter((token) => termOf(token));
const subjectOf = (passage: Passage): string => titleOf(passage).at(-1) ?? '';
const proseIn = (passages: Passage[]): Spot[] =>
  spotsIn(passages).filter(({ sentence }) => ['paragraph', 'item'].includes(sentence.block.kind));
const sectionOf = (passages: Passage[], opening: Passage): Spot[] =>
  spotsIn(passages.filter(({ section }) => section === opening.section));
const openingsIn = (passages: Passage[]): Passage[] =>
  passages.filter(({ section, position, sentences }) => section && !position && sentences[0]?.block !== section);
const isQuestion = (text: string): boolean => /[?？]$/.test(text);
const slugOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

function headings({ passages }: Source, asks: boolean): Draft[] {
  return openingsIn(passages).flatMap((opening) => {
    const heading = opening.section?.text ?? '';
    if (isQuestion(heading) !== asks || wordsIn(heading).length < 2) return [];
    return [{ question: heading, spots: sectionOf(passages, opening), hiddenHeading: opening.section }];
  });
}

/** A literal or a number is the answer, and the words around it ask for it. */
function maskedSpans({ passages, reworded }: Source): Draft[] {
  return proseIn(passages).flatMap((spot) => {
    const { block, start, end } = spot.sentence;
    const number = /(?<![\w.-])\d[\d,.]*\d(?![\w-])/.exec(textOf(spot.sentence));
    const span: Range | undefined = number
      ? { start: start + number.index, end: start + number.index + number[0].length }
      : block.literals.findLast((literal) => contains(spot.sentence, literal));
    if (!span) return [];
    const around = `${block.text.slice(start, span.start)} ${block.text.slice(span.end, end)}`;
    if (wordsIn(around).length < QUESTION_WORDS) return [];
    return [{ question: `what ${reworded(around)}`, answer: block.text.slice(span.start, span.end), spots: [spot] }];
  });
}

/** A row's name and a column's header ask for the cell. */
function tableRows({ passages }: Source): Draft[] {
  return spotsIn(passages).flatMap((spot) => {
    const { cells: [name, ...cells] = [], text } = spot.sentence.block;
    const cell = cells.find(({ header, start, end }) => header && wordsIn(text.slice(start, end)).length <= 4);
    if (!name || !cell) return [];
    const question = `${cell.header} of ${text.slice(name.start, name.end)}`;
    return [{ question, answer: text.slice(cell.start, cell.end), spots: [spot] }];
  });
}

/** The meaning asks for the term. */
function definitions({ passages, reworded }: Source): Draft[] {
  return proseIn(passages).flatMap((spot) => {
    const [, term, meaning] =
      /^(?:An? |The )?(\S+(?: \S+){0,2}?)(?: (?:is|are|means|refers to) (?:an?|the)|:| [-–—]) (.{30,})/.exec(
        textOf(spot.sentence),
      ) ?? [];
    return term && meaning && wordsIn(term).length
      ? [{ question: reworded(meaning), answer: term, spots: [spot] }]
      : [];
  });
}

/** "content delivery network (CDN)" */
function abbreviations({ passages }: Source): Draft[] {
  return proseIn(passages).flatMap((spot) => {
    const text = textOf(spot.sentence);
    const found = /\(([A-Z]{2,6})s?\)/.exec(text);
    const [, letters = ''] = found ?? [];
    const words = wordsIn(text.slice(0, found?.index ?? 0)).slice(-letters.length);
    if (!found || words.map(({ form }) => form[0]).join('') !== letters.toLowerCase()) return [];
    const answer = text.slice(words[0]?.start, words.at(-1)?.end);
    return [{ question: `what does ${letters} stand for`, answer, spots: [spot] }];
  });
}

/** A link's text asks for the section that it leads to. */
function linkTexts({ corpus, passages }: Source): Draft[] {
  return proseIn(passages).flatMap(({ passage, sentence }) =>
    (sentence.block.links ?? []).flatMap((link) => {
      const question = sentence.block.text.slice(link.start, link.end);
      if (!contains(sentence, link) || wordsIn(question).length < 2) return [];
      const { file, root } = passage.document;
      const [path = '', fragment = ''] = link.target.split('#');
      const linked = path ? posix.join(posix.dirname(file), path) : file;
      const document = corpus.documentAt(linked, root) ?? corpus.documentAt(`${linked}${posix.extname(file)}`, root);
      const there = document ? corpus.passagesIn(document) : [];
      const opening = openingsIn(there).find(
        ({ section }) => !fragment || slugOf(section?.text ?? '') === slugOf(fragment),
      );
      if (!opening || opening.section === passage.section) return [];
      return [{ question, spots: sectionOf(there, opening), hiddenPassage: passage }];
    }),
  );
}

/** A sentence's gist, with its subject, asks for the sentence. */
function gists({ passages, reworded }: Source): Draft[] {
  return proseIn(passages).flatMap((spot) => {
    const text = textOf(spot.sentence);
    if (wordsIn(text).length < 2 * QUESTION_WORDS) return [];
    return [{ question: reworded(`${subjectOf(spot.passage)} ${text}`), spots: [spot] }];
  });
}

const MAKERS = {
  heading: (source: Source): Draft[] => headings(source, false),
  faq: (source: Source): Draft[] => headings(source, true),
  span: maskedSpans,
  row: tableRows,
  definition: definitions,
  abbreviation: abbreviations,
  link: linkTexts,
  gist: gists,
};

export const regionOf = ({ passage, sentence }: Spot): Region => ({
  file: passage.document.file,
  ...sourceRange(sentence.block, sentence),
});

/** The practice questions that one document gives. */
export function practiceFrom(corpus: Corpus, document: Document, relatedTo: RelatedWords, random: Random): Practice[] {
  const reworded = (text: string): string => {
    const words = wordsIn(text);
    // Han characters are words only in pairs and more, so they are taken in a run.
    if (words.some(({ kind }) => kind === 'han')) return text.slice(0, words[2 * QUESTION_WORDS]?.start);
    const kept = new Set(shuffled(words, random).slice(0, QUESTION_WORDS));
    const swap = ({ form }: Token): string => {
      const others = relatedTo(form).filter(
        ([word, likeness]) => likeness >= LEAST_LIKENESS && word.slice(0, 4) !== form.slice(0, 4),
      );
      return (random() < SWAPPED_WORDS && others[0]?.[0]) || form;
    };
    return words
      .filter((word) => kept.has(word))
      .map(swap)
      .join(' ');
  };
  const source = { corpus, passages: corpus.passagesIn(document), reworded };
  return Object.entries(MAKERS).flatMap(([kind, make]) =>
    make(source).map(({ answer, spots, ...draft }, i) => ({
      ...draft,
      kind: kind as Practice['kind'],
      document: spots[0]?.passage.document ?? document,
      id: `${document.file} ${kind} ${i}`,
      answers: answer ? [answer] : [],
      evidence: spots.map(regionOf),
      via: [],
    })),
  );
}
