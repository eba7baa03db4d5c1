import { expect } from 'vitest';
import type { Block } from '../../src/documents/block';
import { readBlocks } from '../../src/documents/formats';

/** A name, the lines of a document, and its blocks as `show` writes them. */
export type Case = [name: string, source: string[], blocks: string[]];

export function check(fileName: string, lines: string[], expected: string[]): void {
  for (const lineBreak of ['\n', '\r\n']) {
    const source = lines.join(lineBreak);
    const blocks = readBlocks(fileName, source);
    expect(blocks.map(show)).toEqual(expected);
    expect(faults(source, blocks)).toEqual([]);
  }
}

/** `kind [headings] (lead) text`, with literals in ‹›. A heading is shown by its path alone. */
function show({ kind, heading, lead, text, literals }: Block): string {
  if (kind === 'heading') return `heading [${heading.join(' > ')}]`;
  const marked = literals.reduceRight(
    (rest, { start, end }) => `${rest.slice(0, start)}‹${rest.slice(start, end)}›${rest.slice(end)}`,
    text,
  );
  return [kind, heading.length > 0 && `[${heading.join(' > ')}]`, lead && `(${lead})`, marked]
    .filter(Boolean)
    .join(' ');
}

/** The ways in which blocks break what every reader promises. */
export function faults(source: string, blocks: Block[]): string[] {
  const found: string[] = [];
  let previousStart = -1;
  for (const { kind, heading, text, runs, literals, cells = [] } of blocks) {
    const start = runs.reduce((least, run) => Math.min(least, run.source), Infinity);
    const promises = {
      'has text and runs': text.trim() !== '' && runs.length > 0,
      'is in source order': start > previousStart,
      'is on one line': kind === 'code' || !/[\r\n]/.test(text),
      'ends its own path': kind !== 'heading' || heading.at(-1) === text,
      'has verbatim runs': runs.every(
        (run) => text.slice(run.text, run.text + run.length) === source.slice(run.source, run.source + run.length),
      ),
      'has runs in order': runs.every((run, i) => run.text + run.length <= (runs[i + 1]?.text ?? text.length)),
      'has ranges in its text': [...literals, ...cells].every(
        (range) => range.start < range.end && range.end <= text.length,
      ),
    };
    for (const [promise, kept] of Object.entries(promises)) if (!kept) found.push(`${JSON.stringify(text)} ${promise}`);
    previousStart = start;
  }
  return found;
}
