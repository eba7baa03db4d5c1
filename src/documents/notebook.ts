import { messageOf, UserError } from '../protocol/user-error';
import type { Block } from './block';
import { findLineStarts, type Contents, type NotebookCell } from './document';
import { splitLines } from './lines';
import { readMarkdown } from './markdown/reader';
import { Outline } from './outline';
import { relocate, type Rewritten } from './rewriting';
import { codeText, plainText } from './text-builder';

/** The same limit as for a text file: the rest of a notebook's size is its outputs. */
const TEXT_MEGABYTES = 20;

/** A cell, with each string value replaced by its offset in the file. */
interface Located {
  cell_type?: unknown;
  source?: unknown;
}

/** Markdown cells and code cells, under the headings of the cells above. Outputs are left out. */
export function readNotebook(file: string): Contents {
  const outline = new Outline();
  const blocks: Block[][] = [];
  const cells: NotebookCell[] = [];
  let size = 0;
  for (const [index, cell] of locateCells(file).entries()) {
    const source = stringAt(file, cell?.source);
    if (!source.text) continue;
    size += source.text.length;
    if (size > TEXT_MEGABYTES * 2 ** 20)
      throw new UserError(`Its cells hold more than ${TEXT_MEGABYTES} MB. Split it.`);
    const type = stringAt(file, cell?.cell_type).text;
    if (type === 'markdown') readMarkdown(source.text, outline);
    else if (type === 'code') outline.code(codeText(splitLines(source.text)));
    else outline.paragraph(plainText(splitLines(source.text)));
    blocks.push(relocate(outline.blocks.splice(0), source));
    cells.push({ index, runs: source.runs, lineStarts: findLineStarts(source.text) });
  }
  return { blocks: blocks.flat(), cells };
}

/** The offset after the closing quote of the JSON string that opens at `start`. */
function endOfString(file: string, start: number): number {
  const stop = /\\[^]|"/g;
  stop.lastIndex = start + 1;
  while (stop.exec(file)?.[0].startsWith('\\'));
  return stop.lastIndex;
}

/** Python writes numbers that JSON lacks. */
const parseJson = (text: string): unknown => JSON.parse(text.replace(/\b(?:NaN|Infinity)(?=[\s,\]}])/g, '0'));

/** JSON.parse gives no positions, so it is handed the file with each string value replaced by its offset. */
function locateCells(file: string): (Located | null)[] {
  // A notebook that was only just created is an empty file.
  if (!file.trim()) return [];
  try {
    parseJson(file);
  } catch (error) {
    throw new UserError(`It is not valid JSON, as happens after a merge conflict. Repair it: ${messageOf(error)}`);
  }
  const colon = /\s*:/y;
  let [located, at] = ['', 0];
  for (let start = file.indexOf('"'); start >= 0; start = file.indexOf('"', at)) {
    const end = (colon.lastIndex = endOfString(file, start));
    located += colon.test(file) ? file.slice(at, end) : `${file.slice(at, start)}"${start}"`;
    at = end;
  }
  const cells = (parseJson(located + file.slice(at)) as { cells?: unknown } | null)?.cells;
  if (!Array.isArray(cells)) throw new UserError('It is not a notebook of format 4. Open it in Jupyter and save it.');
  return cells as (Located | null)[];
}

/** The text of a located string, or of a list of them. */
function stringAt(file: string, located: unknown): Rewritten {
  const result: Rewritten = { text: '', runs: [] };
  for (const part of [located].flat()) {
    if (typeof part !== 'string') continue;
    const start = Number(part);
    const content = file.slice(start + 1, endOfString(file, start) - 1);
    for (const { index, 0: piece } of content.matchAll(/\\u.{4}|\\.|[^\\]+/g)) {
      const text = piece.startsWith('\\') ? (JSON.parse(`"${piece}"`) as string) : piece;
      result.runs.push({ text: result.text.length, source: start + 1 + index, length: text.length });
      result.text += text;
    }
  }
  return result;
}
