import { CsvError, parse, type Options } from 'csv-parse/sync';
import { UserError } from '../protocol/user-error';
import type { Block } from './block';
import { Outline } from './outline';
import { concatenate, TextBuilder, type Text } from './text-builder';

/** In the order that settles a tie: a comma is the likeliest to be part of a value. */
const DELIMITERS = ['\t', ';', ',', '|'];
/** Excel's way to name the delimiter. */
const DECLARATION = /^\uFEFF?(?:"?sep=(.)"?[,;\t]*(?:\r\n?|\n))?/i;
const SAMPLE_ROWS = 50;
const MOST_CELLS = 1_000_000;
/** A year may well name a column. */
const NUMBER = /^(?!(?:19|20)\d\d$)[-+]?[\d.,]*\d$/;

export function readCsv(source: string): Block[] {
  const [declaration = '', declared] = DECLARATION.exec(source) ?? [];
  const body = source.slice(declaration.length);
  const delimiter = declared ?? delimiterOf(body);
  const rows = locate(source, declaration.length, recordsOf(body, delimiter, declared ? 1 : 0));
  const outline = new Outline();
  const start = tableStart(rows);
  rows.slice(0, start).forEach((row, i) => {
    const text = concatenate(row.filter(isFilled).flatMap((cell, column) => (column > 0 ? [' ', cell] : [cell])));
    if (i === 0) outline.heading(1, text);
    else outline.paragraph(text);
  });
  const first = rows[start] ?? [];
  const hasHeader = !first.some(({ text }) => NUMBER.test(text));
  const header = hasHeader ? first : [];
  // Files that were joined together repeat their header.
  const isData = (row: Text[]): boolean =>
    !hasHeader || row.some(({ text }, column) => text !== (header[column]?.text ?? ''));
  outline.table(header, rows.slice(start).filter(isData));
  return outline.blocks;
}

const optionsFor = (delimiter: string): Options => ({
  delimiter,
  record_delimiter: ['\r\n', '\n', '\r'],
  ltrim: /\S/.test(delimiter),
  relax_quotes: true,
  relax_column_count: true,
  skip_records_with_empty_values: true,
  skip_empty_lines: true,
});

/** The one that divides the most rows into the same number of cells. */
function delimiterOf(body: string): string {
  let best = { delimiter: ',', rows: 0, width: 0 };
  for (const delimiter of DELIMITERS.filter((candidate) => body.includes(candidate))) {
    const sample = parse(body.slice(0, 100_000), {
      ...optionsFor(delimiter),
      to: SAMPLE_ROWS,
      skip_records_with_error: true,
    });
    for (const width of new Set(sample.map(({ length }) => length))) {
      const rows = sample.filter(({ length }) => length === width).length;
      const isBetter = rows > best.rows || (rows === best.rows && width > best.width && !/[\t;]/.test(best.delimiter));
      if (width > 1 && rows >= Math.min(2, sample.length) && isBetter) best = { delimiter, rows, width };
    }
  }
  return best.delimiter;
}

function recordsOf(body: string, delimiter: string, linesBefore: number): string[][] {
  let [cells, line] = [0, 0];
  const count = (record: string[], { lines }: { lines: number }): string[] => {
    [cells, line] = [cells + record.length, lines];
    if (cells <= MOST_CELLS) return record;
    throw new UserError(
      `It has more than ${MOST_CELLS.toLocaleString('en')} cells. Split it, or exclude it if it is data.`,
    );
  };
  try {
    return parse(body, { ...optionsFor(delimiter), on_record: count });
  } catch (error) {
    if (!(error instanceof CsvError) || error.code !== 'CSV_QUOTE_NOT_CLOSED') throw error;
    throw new UserError(
      `A quote that opens at or after line ${linesBefore + line + 1} is never closed. Close it, or double it.`,
    );
  }
}

/** The parser gives no positions, but each value stands in the source in turn, apart from its doubled quotes. */
function locate(source: string, from: number, records: string[][]): Text[][] {
  let at = from;
  const cell = (value: string): Text => {
    const builder = new TextBuilder();
    for (const text of value.trim() ? value.split(/(")/) : []) {
      const start = source.indexOf(text, at);
      if (start >= 0) at = start + text.length;
      builder.copy({ text, offsets: start < 0 ? [] : Array.from({ length: text.length }, (_, i) => start + i) });
    }
    return builder.build();
  };
  return records.map((record) => record.map(cell)).filter((row) => row.some(isFilled));
}

const isFilled = ({ text }: Text): boolean => text !== '';

/** Above the header may stand a title, a comment or a line such as `Exported,2025-01-31`. */
function tableStart(rows: readonly Text[][]): number {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const widths = sample.map((row) => row.filter(isFilled).length).sort((a, b) => a - b);
  const usual = widths[Math.floor(widths.length * 0.75)] ?? 0;
  const start = sample.findIndex((row) => {
    if (row[0]?.text.startsWith('# ') && row.length !== rows.at(-1)?.length) return false;
    // A first column of row labels often has no name.
    return row.filter(isFilled).length + Number(row[0]?.text === '') >= Math.min(usual, 3);
  });
  return Math.max(start, 0);
}
