import type { Outline } from '../outline';
import { concatenate, type Text } from '../text-builder';
import { cellSpan, type Tag } from './tags';

const EMPTY = concatenate([]);
/** A cell costs time in every row that it reaches into, so only those up to this column and length are repeated. */
const MAX_SPANNING_COLUMN = 50;
const MAX_SPANNING_LENGTH = 200;

/** Lays the cells of a table out in columns. */
export class Table {
  private header: Text[] = [];
  private readonly rows: Text[][] = [];
  private row: Text[] = [];
  private onlyHeaders = true;
  private rowNumber = 0;
  /** For each column, the last cell in it and the number of the first row that it does not reach into. */
  private readonly above: { text: string; end: number }[] = [];
  /** Inside `<thead>`, every cell is a header. */
  inHead = false;

  addCell(tag: Tag, text: Text): void {
    this.repeatCellsFromAbove();
    const isHeader = this.inHead || tag.name === 'th';
    const end = this.rowNumber + cellSpan(tag, 'row');
    for (let i = 0, columns = cellSpan(tag, 'col'); i < columns; i++) {
      const repeats = i === 0 && !this.inHead && text.text.length <= MAX_SPANNING_LENGTH;
      if (this.row.length < MAX_SPANNING_COLUMN) this.above[this.row.length] = { text: repeats ? text.text : '', end };
      this.row.push(i === 0 || (isHeader && this.rowNumber === 0) ? text : EMPTY);
    }
    this.onlyHeaders &&= isHeader;
  }

  endRow(): void {
    if (this.row.length === 0) return;
    this.repeatCellsFromAbove();
    if (this.onlyHeaders && this.rowNumber === 0) this.header = this.row;
    else if (this.dividesHeader()) this.header = this.header.map((text, i) => joined(text, this.row[i]));
    else this.rows.push(withoutRepeats(this.row));
    this.row = [];
    this.rowNumber++;
  }

  writeTo(outline: Outline): void {
    this.endRow();
    outline.table(this.rows.length > 0 ? this.header : withoutRepeats(this.header), this.rows);
  }

  /** Whether this row names the parts of a header that spans columns. */
  private dividesHeader(): boolean {
    const namesPart = (text: Text, i: number): boolean => text === this.header[i - 1] && Boolean(this.row[i]?.text);
    return this.onlyHeaders && this.rowNumber === 1 && this.header.some(namesPart);
  }

  /** Like a header, a repeated cell has no runs: it does not stand in this row's lines. */
  private repeatCellsFromAbove(): void {
    for (
      let cell = this.above[this.row.length];
      cell && cell.end > this.rowNumber;
      cell = this.above[this.row.length]
    ) {
      this.row.push(concatenate([cell.text]));
    }
  }
}

const joined = (upper: Text, lower = EMPTY): Text =>
  lower.runs.length > 0 ? concatenate(upper.text ? [upper, ' ', lower] : [lower]) : upper;

/** A header names each column that it spans, but is read only once. */
function withoutRepeats(row: Text[]): Text[] {
  return row.map((cell, column) => (cell === row[column - 1] ? EMPTY : cell));
}
