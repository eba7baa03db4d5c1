// An anchor finds a sentence again by its words, after its file was edited, renamed or moved.
import { sourceRange } from '../documents/block';
import { positionAt } from '../documents/document';
import { sharedBy, wordsOf } from '../text/words';
import type { Corpus } from './corpus';
import { textOf, type Passage, type Sentence } from './passages';

export interface Anchor {
  file: string;
  /** Where the sentence stood, which only decides between equal ones. */
  line: number;
  heading: string[];
  text: string;
}

export interface Spot {
  passage: Passage;
  sentence: Sentence;
}

/** A sentence with fewer words, such as `Default: true`, is known only together with its heading. */
const TELLING_WORDS = 6;
/** The share of its words that an edited sentence must keep: under the same heading, and under another. */
const KEPT = { underHeading: 0.5, elsewhere: 0.8 };
const SEARCHED_PASSAGES = 10;

export const spotsIn = (passages: Passage[]): Spot[] =>
  passages.flatMap((passage) => passage.sentences.map((sentence) => ({ passage, sentence })));

const lineOf = ({ passage, sentence }: Spot): number =>
  positionAt(passage.document, sourceRange(sentence.block, sentence).start).line;

export const anchorOf = (spot: Spot): Anchor => ({
  file: spot.passage.document.file,
  line: lineOf(spot),
  heading: spot.passage.heading,
  text: textOf(spot.sentence),
});

/** The name that a table row or a `name: value` line begins with: the same name with a new value is the same fact. */
const subjectOf = ({ block, start, end }: Sentence): string | undefined => {
  const text = block.text.slice(start, end);
  return block.cells ? text.slice(0, block.cells[0]?.end) : /^[^:：]{1,40}[:：]/.exec(text)?.[0];
};

/** Where the anchored sentence stands now; undefined if it is gone. */
export function findAnchor(corpus: Corpus, anchor: Anchor, root?: number): Spot | undefined {
  const words = wordsOf(anchor.text);
  const own = corpus.documentAt(anchor.file, root);
  const best = (passages: Passage[], mayDiffer: (passage: Passage) => boolean): Spot | undefined =>
    spotsIn(passages)
      .flatMap((spot) => {
        const [text, subject] = [textOf(spot.sentence), subjectOf(spot.sentence)];
        const kept = text === anchor.text ? 1 : mayDiffer(spot.passage) ? 0.99 * sharedBy(words, wordsOf(text)) : 0;
        const underHeading = spot.passage.heading.at(-1) === anchor.heading.at(-1);
        const sameSubject = subject !== undefined && anchor.text.startsWith(subject);
        // Rows of one table share most of their words, so a row must keep its name.
        if (!kept || (spot.sentence.block.cells && !sameSubject)) return [];
        const fits = underHeading
          ? kept >= KEPT.underHeading || sameSubject
          : kept >= KEPT.elsewhere && words.size >= TELLING_WORDS;
        return fits
          ? [{ spot, fit: kept + 0.1 * Number(underHeading), away: Math.abs(lineOf(spot) - anchor.line) }]
          : [];
      })
      .sort((a, b) => b.fit - a.fit || a.away - b.away)[0]?.spot;

  const inPlace = own && best(corpus.passagesIn(own), () => true);
  if (inPlace) return inPlace;
  const others = corpus
    .hash([...anchor.heading, anchor.text].join('\n'), SEARCHED_PASSAGES)
    .flatMap(({ passage }) => (passage.document.root === root && passage.document.file !== anchor.file ? passage : []));
  // A sentence that differs in another file is another page's fact, unless the whole file seems to have moved there.
  return best(others, ({ heading }) => !own && heading.length > 0 && heading.join('\n') === anchor.heading.join('\n'));
}
