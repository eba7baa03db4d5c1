import type { Block } from '../block';
import { Outline } from '../outline';
import { concatenate, type Text } from '../text-builder';
import { rowsOf, type Row } from './records';

const SAMPLE_ROWS = 50;
/** How many lines of notes may stand above a header. */
const MOST_NOTES = 10;
/** Also as a spreadsheet formats it: `$1,200`, `1 200,50 €`, `12%`, `1.2E+03`. A year may well name a column. */
const NUMBER = /^(?!(?:19|20)\d\d$)[-+]?(?:\p{Sc} ?)?(?:[\p{Nd}.,]| (?=\d{3}))*\p{Nd}(?:E[-+]?\d+)?(?: ?[%\p{Sc}])?$/iu;
const DATE = /^\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b/;

const isFilled = ({ text }: Text): boolean => text !== '';
const isNumber = (cell: Text | undefined): boolean => NUMBER.test(cell?.text ?? '');
const widthOf = (row: Row): number => row.findLastIndex(isFilled) + 1;

/** A sheet may hold several tables, each with a title and notes above its header. */
export function readCsv(source: string): Block[] {
  const outline = new Outline();
  // A table that was pasted from a chat or a page brings its code fence along.
  const rows = rowsOf(source).filter((row) => widthOf(row) !== 1 || !row[0]?.text.startsWith('```'));
  for (const table of tablesIn(rows)) {
    const start = headerIndex(table);
    outline.closeHeadings(1);
    writeNotes(outline, table.slice(0, start));
    writeTable(
      outline,
      table.slice(start).filter((row) => row.length > 0),
    );
  }
  return outline.blocks;
}

/** Whether a row of names with no gap between them stands above a row as wide that holds a number. */
const isPlainlyHeader = (row: Row = [], below: Row = []): boolean =>
  widthOf(row) > 1 &&
  widthOf(row) === widthOf(below) &&
  row.slice(0, widthOf(row)).every((cell) => isFilled(cell) && !isNumber(cell)) &&
  below.some(isNumber);

/** An empty row ends a table only if a header of another width follows it, perhaps under a title. */
function tablesIn(rows: readonly Row[]): Row[][] {
  const starts = [0];
  let width = 0;
  rows.forEach((row, i) => {
    const at = widthOf(row) === 1 ? i + 1 : i;
    const header = rows[at] ?? [];
    const followsGap = row.length > 0 && rows[i - 1]?.length === 0;
    if (followsGap && width > 1 && widthOf(header) !== width && isPlainlyHeader(header, rows[at + 1])) {
      // A row with a number in it tells a table from the notes above one.
      if (rows.slice(starts.at(-1), i).some((above) => above.some(isNumber))) starts.push(i);
      width = 0;
    }
    width = Math.max(width, widthOf(row));
  });
  return starts.map((start, i) => rows.slice(start, starts[i + 1]));
}

/** Above the header may stand a title, a comment or a line such as `Exported,2025-01-31`. */
function headerIndex(rows: readonly Row[]): number {
  const sample = rows.slice(0, SAMPLE_ROWS + rows.findIndex((row) => row.length > 0));
  const filled = sample.filter((row) => row.length > 0);
  const widths = filled.map((row) => row.filter(isFilled).length).sort((a, b) => a - b);
  const usual = widths[Math.floor(widths.length * 0.75)] ?? 0;
  const least = Math.min(usual, Math.max(3, Math.ceil(0.6 * usual)));
  const first = sample.findIndex((row) => {
    const name = row[0]?.text;
    if (name?.startsWith('# ') && row.length !== filled.at(-1)?.length) return false;
    // A first column of row labels often has no name.
    return row.filter(isFilled).length + Number(name === '') >= least;
  });
  const [name, value] = sample[first] ?? [];
  const isNote = name?.text.endsWith(':') === true || isNumber(value) || DATE.test(value?.text ?? '');
  const later = sample.findIndex(
    (row, i) => i > first && i <= MOST_NOTES && sample[i - 1]?.length === 0 && isPlainlyHeader(row, sample[i + 1]),
  );
  return isNote && later >= 0 ? later : Math.max(first, 0);
}

function writeNotes(outline: Outline, rows: readonly Row[]): void {
  const notes = rows
    .filter((row) => row.length > 0)
    .map((row) => concatenate(row.filter(isFilled).flatMap((cell, column) => (column > 0 ? [' ', cell] : [cell]))));
  notes.forEach((note, i) => {
    if (i === 0 && !note.text.startsWith('#')) outline.heading(1, note);
    else outline.paragraph(note);
  });
}

function writeTable(outline: Outline, rows: readonly Row[]): void {
  const [first = [], second = [], third = []] = rows;
  if (first.some(isNumber)) {
    outline.table([], rows);
    return;
  }
  // Units, or the parts of a merged column, stand in a second row of names above the numbers.
  const isSecondHeader =
    second.some((cell, column) => (column === 0 ? !isFilled(cell) : isFilled(cell) && !first[column]?.text)) &&
    second.every((cell, column) => !isNumber(cell) && (column === 0 || !isFilled(cell) || isNumber(third[column])));
  // Files that were joined together repeat their header.
  const isData = (row: Row): boolean => row.some(({ text }, column) => text !== (first[column]?.text ?? ''));
  outline.table(isSecondHeader ? joinHeaders(first, second) : first, rows.slice(isSecondHeader ? 2 : 1).filter(isData));
}

/** A merged cell is saved as its text followed by empty cells. */
function joinHeaders(upper: Row, lower: Row): Row {
  let above = '';
  return Array.from({ length: Math.max(upper.length, lower.length) }, (_, column) => {
    if (upper[column]?.text) above = upper[column].text;
    const own = lower[column]?.text.replace(/^-$/, '') ?? '';
    return concatenate([own ? `${above} ${own}`.trim() : (upper[column]?.text ?? '')]);
  });
}
