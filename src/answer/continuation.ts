// Evidence is kept to the lines that answer, so it can stop at a colon, or part of the way through code or a list.
import type { Block } from '../documents/block';
import type { Document } from '../documents/document';
import { textOf, type Sentence } from '../memory/passages';

export type Excerpt = Pick<Sentence, 'block' | 'start' | 'end'>;

const ROOM = { lines: 12, characters: 600 };

export const whole = (block: Block): Excerpt => ({ block, start: 0, end: block.text.length });

export const introduces = ({ kind, text }: Block): boolean => kind !== 'code' && /[:：]$/.test(text);

const isListed = ({ kind, lead }: Block): boolean => kind === 'item' || lead !== undefined;

function goesOnWith(previous: Block, next: Block): boolean {
  if (next.kind === 'heading' || next.heading.length !== previous.heading.length) return false;
  if (previous.kind === 'row') return next.kind === 'row';
  return introduces(previous) || isListed(next) || (next.kind === 'code' && previous.kind !== 'code');
}

function* leftOver(document: Document, shown: Excerpt[]): Generator<Excerpt> {
  const [first, last] = [shown[0], shown.at(-1)];
  if (!first || !last) return;
  let { block } = last;
  if (last.end < block.text.length) {
    const gap = /^\s*\n/.exec(block.text.slice(last.end))?.[0] ?? '';
    if (block.kind === 'code') yield { ...whole(block), start: last.end + gap.length };
    return;
  }
  // One item stands for itself, but the start of a list would pass for all of it.
  const beginsList = first !== last && shown.some((excerpt) => isListed(excerpt.block));
  if (!introduces(block) && !beginsList) return;
  for (let i = document.blocks.indexOf(block) + 1; ; i++) {
    const next = document.blocks[i];
    if (!next || !goesOnWith(block, next)) return;
    yield whole((block = next));
  }
}

/** What finishes the excerpts, as far as there is room. Code is cut between lines, and prose never. */
export function continuationOf(document: Document, shown: Excerpt[]): { excerpts: Excerpt[]; more: boolean } {
  const excerpts: Excerpt[] = [];
  const left = { ...ROOM };
  for (const excerpt of leftOver(document, shown)) {
    const lines = textOf(excerpt).split('\n');
    const kept = lines.filter((line) => (left.characters -= line.length) >= 0 && --left.lines >= 0);
    const text = kept.join('\n').trimEnd();
    if (text) excerpts.push({ ...excerpt, end: excerpt.start + text.length });
    if (kept.length < lines.length) return { excerpts, more: true };
  }
  return { excerpts, more: false };
}
