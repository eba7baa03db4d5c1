import type { Place } from '../protocol/result';
import type { Range } from '../text/range';
import { firstWhere, type Block } from './block';

/** A file, read. It holds plain data only, so that it can be stored as it is. */
export interface Document {
  /** Relative to its folder, with forward slashes. */
  file: string;
  /** Which of the open folders holds it. Absent when only one is open. */
  root?: number;
  blocks: Block[];
  /** The source offset at which each line begins. */
  lineStarts: number[];
  /** For a PDF or a Word file: its text, laid out for reading. Offsets and lines point into this, not into the file. */
  view?: string;
}

export function findLineStarts(source: string): number[] {
  return [0, ...Array.from(source.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
}

/** The 1-based line and 0-based column of a source offset. */
export function positionAt({ lineStarts }: Document, offset: number): { line: number; column: number } {
  const line = firstWhere(lineStarts, (start) => start > offset);
  return { line, column: offset - (lineStarts[line - 1] ?? 0) };
}

/** Where a range of the source stands, as the user is told. */
export function placeAt(document: Document, { start, end }: Range): Place {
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
