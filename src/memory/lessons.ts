// Corrections as memories: the key is the question that the user asked, and the value is the text that they pointed at.
import { termOf, termsOf } from '../text/terms';
import { tokenize } from '../text/tokens';
import { findAnchor, type Anchor, type Spot } from './anchors';
import type { Corpus, RelatedWords } from './corpus';
import type { Sentence } from './passages';

export interface Lesson {
  question: string;
  /** Whether the anchored text answers the question. Right with no anchor: the documents don't say. */
  right: boolean;
  answers: string[];
  anchors: Anchor[];
  /** Which of the open folders it was made in. Absent when only one is open. */
  root?: number;
}

/** A lesson that bears on a question, with its text as that stands now. */
export interface Recalled {
  lesson: Lesson;
  spots: Spot[];
  /** The question is the lesson's own, apart from letter case and punctuation. */
  same: boolean;
  /** How much of their terms the two questions share, by rarity, from 0 to 1. */
  likeness: number;
}

const LEAST_LIKENESS = 0.25;
const MOST_RECALLED = 3;

/** What two askings of one question have in common. Signs within a word stay: `C++` is not `C`. */
export const questionKey = (question: string): string =>
  tokenize(question.replace(/[\s?？!！.。]+$/u, ''))
    .flatMap(({ form }) => (/^[,，"'`“”‘’]$/u.test(form) ? [] : form))
    .join(' ');

const taughtTerms = new WeakMap<Lesson, { key: string; terms: Set<string> }>();

function termsOfLesson(lesson: Lesson): { key: string; terms: Set<string> } {
  const known = taughtTerms.get(lesson) ?? {
    key: questionKey(lesson.question),
    terms: new Set(termsOf(tokenize(lesson.question))),
  };
  taughtTerms.set(lesson, known);
  return known;
}

export const spotsOf = (corpus: Corpus, { anchors, root }: Lesson): Spot[] =>
  anchors.flatMap((anchor) => findAnchor(corpus, anchor, root) ?? []);

/** The question's own lessons, and the right ones of the questions most like it. `lessons` has the newest first. */
export function recall(corpus: Corpus, lessons: Lesson[], question: string, relatedTo: RelatedWords): Recalled[] {
  if (!lessons.length) return [];
  const [key, tokens] = [questionKey(question), tokenize(question)];
  const asked = new Map(termsOf(tokens).map((term) => [term, [[term, 1] as [string, number]]]));
  for (const token of tokens) {
    for (const [word, likeness] of relatedTo(token.form)) {
      const other = tokenize(word).map(termOf)[0];
      if (other) asked.get(termOf(token) ?? '')?.push([other, likeness]);
    }
  }
  const weightOf = (terms: Iterable<string>): number => [...terms].reduce((sum, term) => sum + corpus.rarity(term), 0);
  const compared = lessons.map((lesson) => {
    const { key: taughtKey, terms } = termsOfLesson(lesson);
    let shared = 0;
    for (const [term, standIns] of asked) {
      shared += corpus.rarity(term) * Math.max(0, ...standIns.map(([other, fit]) => (terms.has(other) ? fit : 0)));
    }
    const likeness = shared && Math.min(1, shared / Math.sqrt(weightOf(asked.keys()) * weightOf(terms)));
    return { lesson, same: taughtKey === key, likeness };
  });

  const own = compared.filter(({ same }) => same);
  const alike = compared
    .filter(
      ({ lesson, same, likeness }) => !same && lesson.right && lesson.anchors.length && likeness >= LEAST_LIKENESS,
    )
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, MOST_RECALLED);

  // The newest word on a sentence holds, and so does the newest right answer.
  const [judged, recalled] = [new Set<Sentence>(), [] as Recalled[]];
  for (const match of [...own, ...alike]) {
    const { lesson } = match;
    if (lesson.right && recalled.some((newer) => newer.same && newer.lesson.right)) continue;
    const spots = spotsOf(corpus, lesson).filter(({ sentence }) => !judged.has(sentence));
    for (const { sentence } of spots) judged.add(sentence);
    if (spots.length || !lesson.anchors.length) recalled.push({ ...match, spots });
  }
  return recalled;
}
