import type { Outline } from '../outline';
import { concatenate, type Text } from '../text-builder';
import { cellSpan, type Tag } from './html-tags';

const EMPTY = concatenate([]);
/** Cells further right do not keep their column free in the rows below: each one costs time in every such row. */
const MAX_SPANNING_COLUMN = 50;

/** Lays the cells of a table out in columns. */
export class Table {
  private header: Text[] = [];
  private readonly rows: Text[][] = [];
  private row: Text[] = [];
  private onlyHeaders = true;
  private rowNumber = 0;
  /** For each column, the number of the first row that no cell from above reaches into. */
  private readonly freeFrom: number[] = [];

  addCell(tag: Tag, text: Text): void {
    while ((this.freeFrom[this.row.length] ?? 0) > this.rowNumber) this.row.push(EMPTY);
    const isHeader = tag.name === 'th';
    const freeFrom = this.rowNumber + cellSpan(tag, 'row');
    for (let i = 0, columns = cellSpan(tag, 'col'); i < columns; i++) {
      if (this.row.length < MAX_SPANNING_COLUMN) this.freeFrom[this.row.length] = freeFrom;
      this.row.push(i === 0 || (isHeader && this.rowNumber === 0) ? text : EMPTY);
    }
    this.onlyHeaders &&= isHeader;
  }

  endRow(): void {
    if (this.row.length === 0) return;
    if (this.onlyHeaders && this.rowNumber === 0) this.header = this.row;
    else this.rows.push(withoutRepeats(this.row));
    this.row = [];
    this.rowNumber++;
  }

  writeTo(outline: Outline): void {
    this.endRow();
    outline.table(this.rows.length > 0 ? this.header : withoutRepeats(this.header), this.rows);
  }
}

/** A header names each column that it spans, but is read only once. */
function withoutRepeats(row: Text[]): Text[] {
  return row.map((cell, column) => (cell === row[column - 1] ? EMPTY : cell));
}
