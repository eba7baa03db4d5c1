import { sourceRange, type Block } from '../documents/block';
import { positionAt, type Document } from '../documents/document';
import type { Memory } from '../memory/memories';
import { textOf, type Passage, type Sentence } from '../memory/passages';
import type { Evidence, Place } from '../protocol/result';
import type { Range } from '../text/range';
import { tokenize } from '../text/tokens';

/** Longer evidence is a section, not an answer. */
const MOST_LINES = 15;
/** A sentence is shown with what surrounds it, or with what it introduces, only while the whole stays this small. */
const CONTEXT = { lines: 8, characters: 500 };

type Excerpt = Pick<Sentence, 'block' | 'start' | 'end'>;

const whole = (block: Block): Excerpt => ({ block, start: 0, end: block.text.length });

function placeAt(document: Document, { start, end }: Range): Place {
  const [from, to] = [positionAt(document, start), positionAt(document, end)];
  const { file, root } = document;
  return {
    file,
    ...(root === undefined ? {} : { root }),
    line: from.line,
    column: from.column,
    endLine: to.line,
    endColumn: to.column,
  };
}

function placeOfAll(document: Document, excerpts: Excerpt[]): Place {
  const ranges = excerpts.map((excerpt) => sourceRange(excerpt.block, excerpt));
  return placeAt(document, {
    start: Math.min(...ranges.map(({ start }) => start)),
    end: Math.max(...ranges.map(({ end }) => end)),
  });
}

/** Where a memory's value stands. */
export function placeOf({ passage, sentence, centre }: Memory): Place {
  const block = centre?.inTitle ? passage.section : sentence.block;
  const inPlace = block && centre && (!centre.inTitle || block.text === passage.heading.at(-1));
  return placeOfAll(passage.document, [inPlace ? { ...centre, block } : sentence]);
}

function linesOf(document: Document, excerpts: Excerpt[]): number {
  const { line, endLine } = placeOfAll(document, excerpts);
  return endLine - line + 1;
}

/** A sentence, with its paragraph where that is short, and with the code or list that it introduces or goes on with. */
function excerptsAround({ passage: { document }, sentence, centre }: Memory): Excerpt[] {
  const fits = (excerpts: Excerpt[]): boolean =>
    linesOf(document, excerpts) <= CONTEXT.lines &&
    excerpts.reduce((size, { start, end }) => size + end - start, 0) <= CONTEXT.characters;
  const { block, blockIndex } = sentence;
  const shown = [fits([whole(block)]) ? whole(block) : sentence];
  if (shown[0]?.end !== block.text.length || block.kind === 'code') return shown;
  const introduces = /[:：]$/.test(block.text);
  // With no short answer, an item is likely one step of several.
  const isStep = block.kind === 'item' && !centre;
  const belongs = (next: Block): boolean =>
    next.kind === 'code'
      ? isStep || (introduces && shown.length === 1)
      : next.kind === 'item' && (next.lead === block.lead ? isStep : introduces);
  for (let i = blockIndex + 1; ; i++) {
    const next = document.blocks[i];
    if (!next || !belongs(next) || !fits([...shown, whole(next)])) return shown;
    shown.push(whole(next));
  }
}

/** Cuts a sentence that runs over very many short lines down to the lines around its answer. */
function clipped(document: Document, excerpt: Excerpt, focus: Range): Excerpt {
  const { block } = excerpt;
  if (linesOf(document, [excerpt]) <= MOST_LINES) return excerpt;
  const tokens = tokenize(textOf(excerpt), excerpt.start);
  const [before, after] = [
    tokens.filter(({ end }) => end <= focus.start),
    tokens.filter(({ start }) => start >= focus.end),
  ];
  const kept = (): Excerpt => ({ block, start: before[0]?.start ?? focus.start, end: after.at(-1)?.end ?? focus.end });
  while (before.length + after.length && linesOf(document, [kept()]) > MOST_LINES) {
    if (before.length > after.length) before.shift();
    else after.pop();
  }
  return kept();
}

/** What the user is shown for a memory. The place covers exactly the text. */
export function evidenceOf(memory: Memory): Evidence {
  const { passage, sentence, centre } = memory;
  const { document, heading } = passage;
  const inText = centre?.inTitle === false ? centre : undefined;
  const [first = sentence, ...rest] = excerptsAround(memory);
  const own = clipped(document, first, inText ?? { start: sentence.start, end: sentence.start + 1 });
  const excerpts = [own, ...rest];
  const lead = sentence.block.lead ?? (sentence.block.kind === 'code' ? passage.lead : undefined);
  return {
    ...placeOfAll(document, excerpts),
    text: excerpts.map(textOf).join('\n'),
    heading,
    ...(lead ? { lead } : {}),
    ...(inText ? { mark: { start: inText.start - own.start, end: inText.end - own.start } } : {}),
  };
}

/** A whole passage as evidence, for when no sentence of it has been picked. */
export function passageEvidence({ document, heading, sentences }: Passage): Evidence {
  const text = sentences.map((sentence, i) => {
    const joinsLine = sentence.block === sentences[i - 1]?.block && sentence.block.kind !== 'code';
    return (i ? (joinsLine ? ' ' : '\n') : '') + textOf(sentence);
  });
  return { ...placeOfAll(document, sentences), text: text.join(''), heading };
}
