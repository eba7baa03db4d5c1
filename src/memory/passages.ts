import type { Block } from '../documents/block';
import type { Document } from '../documents/document';
import type { Range } from '../text/range';
import { splitSentences, splitStanzas } from '../text/sentences';
import { tokenize } from '../text/tokens';

/** A sentence of prose, a table row or a few lines of code: a range of its block's text. */
export interface Sentence extends Range {
  block: Block;
  /** The block's position in its document. */
  blockIndex: number;
}

/** The unit that is hashed and encoded: one table row, or neighbouring sentences under one heading. */
export interface Passage {
  document: Document;
  heading: string[];
  /** The heading block that it stands under. Passages of one section share it. */
  section?: Block;
  /** Its position among its section's passages. */
  position: number;
  /** What introduces its list or code, when that stands in an earlier passage. */
  lead?: string;
  sentences: Sentence[];
}

/** Large enough to keep an option's default with its description; small enough for the encoder to read dozens. */
const PASSAGE_TOKENS = 90;
const SENTENCE_TOKENS = 120;
/** A passage with fewer tokens than this takes the start of the next block rather than stand alone. */
const FRAGMENT_TOKENS = 30;

export const textOf = ({ block, start, end }: Omit<Sentence, 'blockIndex'>): string => block.text.slice(start, end);

/** The file's name and the heading path: the paper's title, which is part of every key. */
export function titleOf({ document, heading }: Passage): string[] {
  const [name = '', folder = ''] = document.file
    .replace(/\.[^./]+$/, '')
    .split('/')
    .reverse();
  const subject = (/^(?:readme|_?index)$/i.test(name) ? folder : name).replace(/[-_]+/g, ' ').trim();
  const repeated = heading[0]?.toLowerCase().includes(subject.toLowerCase());
  return subject && !repeated ? [subject, ...heading] : heading;
}

function rangesOf({ kind, text, literals }: Block): Range[] {
  if (kind === 'row') return [{ start: 0, end: text.length }];
  return kind === 'code' ? splitStanzas(text) : splitSentences(text, literals);
}

/** A block's sentences with their sizes in tokens. One too long to encode is cut, between words where it has any. */
function sentencesOf(block: Block, blockIndex: number): { sentence: Sentence; size: number }[] {
  return rangesOf(block).flatMap((range) => {
    const tokens = tokenize(block.text.slice(range.start, range.end), range.start);
    const target = Math.ceil(tokens.length / Math.ceil(tokens.length / SENTENCE_TOKENS));
    const parts = [];
    for (let from = 0; from < tokens.length;) {
      let to = Math.min(from + target, tokens.length);
      while (tokens[to]?.glued && to < from + target + 10) to++;
      const [start, end] = [tokens[from]?.start ?? 0, tokens[to - 1]?.end ?? 0];
      parts.push({ sentence: { block, blockIndex, start, end }, size: to - from });
      from = to;
    }
    return parts;
  });
}

export function passagesOf(document: Document): Passage[] {
  const passages: Passage[] = [];
  let section: Block | undefined;
  let open: Passage | undefined;
  let used = 0;
  let lastProse: string | undefined;

  document.blocks.forEach((block, blockIndex) => {
    if (block.kind === 'heading') {
      [section, open, lastProse] = [block, undefined, undefined];
      return;
    }
    const sentences = sentencesOf(block, blockIndex);
    const blockSize = sentences.reduce((sum, { size }) => sum + size, 0);
    const keepWhole = block.kind !== 'code' && used >= FRAGMENT_TOKENS;
    if (block.kind === 'row' || block.heading.length !== open?.heading.length) open = undefined;
    if (keepWhole && used + blockSize > PASSAGE_TOKENS) open = undefined;

    for (const { sentence, size } of sentences) {
      if (!open || used + size > (used < FRAGMENT_TOKENS ? SENTENCE_TOKENS : PASSAGE_TOKENS)) {
        const previous = passages.at(-1);
        const position = previous && previous.section === section ? previous.position + 1 : 0;
        const lead = block.kind === 'code' ? lastProse : block.lead;
        open = { document, heading: block.heading, section, position, lead, sentences: [] };
        passages.push(open);
        used = 0;
      }
      open.sentences.push(sentence);
      used += size;
      if (block.kind === 'paragraph' || block.kind === 'item') lastProse = textOf(sentence);
    }
    if (block.kind === 'row') open = undefined;
  });
  return passages;
}
