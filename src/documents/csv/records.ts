import { CsvError, parse, type Options } from 'csv-parse/sync';
import { UserError } from '../../protocol/user-error';
import { TextBuilder, type Text } from '../text-builder';

export type Row = Text[];

/** In the order that settles a tie: a comma is the likeliest to be part of a value. */
const DELIMITERS = ['\t', ';', ',', '|'];
/** Excel's way to name the delimiter. */
const DECLARATION = /^\uFEFF?(?:"?sep=(.)"?[,;\t]*(?:\r\n?|\n))?/i;
const SAMPLE_ROWS = 50;
const MOST_CELLS = 1_000_000;

/** Every row of the file. An empty one has no cells. */
export function rowsOf(source: string): Row[] {
  const [declaration = '', declared] = DECLARATION.exec(source) ?? [];
  const body = source.slice(declaration.length);
  return locate(source, declaration.length, recordsOf(body, declared ?? delimiterOf(body), declared ? 1 : 0));
}

const optionsFor = (delimiter: string): Options => ({
  delimiter,
  record_delimiter: ['\r\n', '\n', '\r'],
  trim: /\S/.test(delimiter),
  relax_column_count: true,
});

/** The one that divides the most rows into the same number of cells, with their quotes in place. */
function delimiterOf(body: string): string {
  const [firstLine = ''] = /\S.*/.exec(body) ?? [];
  let best = { delimiter: DELIMITERS.find((candidate) => firstLine.includes(candidate)) ?? '\t', rows: 0, width: 0 };
  for (const delimiter of DELIMITERS.filter((candidate) => body.includes(candidate))) {
    const sample = parse(body.slice(0, 100_000), {
      ...optionsFor(delimiter),
      to: SAMPLE_ROWS,
      skip_records_with_error: true,
      skip_records_with_empty_values: true,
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
  let line = 0;
  const read = (options: Options): string[][] => {
    let cells = 0;
    const count = (record: string[], { lines }: { lines: number }): string[] => {
      [cells, line] = [cells + record.length, lines];
      if (cells <= MOST_CELLS) return record;
      throw new UserError(
        `It has more than ${MOST_CELLS.toLocaleString('en')} cells. Split it, or exclude it if it is data.`,
      );
    };
    return parse(body, { ...optionsFor(delimiter), ...options, on_record: count });
  };
  try {
    return read({ relax_quotes: delimiter !== '\t' });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // Spreadsheets quote between tabs, and do it properly. To other programs a quote there is a plain character.
    if (delimiter === '\t') return read({ quote: false });
    const problem = error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'is never closed' : 'closes before its cell ends';
    throw new UserError(`A quote at or after line ${linesBefore + line + 1} ${problem}. Move it, or double it.`);
  }
}

/** The parser gives no positions, but each value stands in the source in turn, apart from its doubled quotes. */
function locate(source: string, from: number, records: string[][]): Row[] {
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
  return records.map((record) => record.map(cell)).map((row) => (row.some(({ text }) => text) ? row : []));
}
