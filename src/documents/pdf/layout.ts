import type { Block, Run } from '../block';
import { Outline } from '../outline';
import type { Text } from '../text-builder';
import { LineJoiner } from './characters';
import { withoutFurniture } from './margins';
import { bodyOf, findParagraphs, headingLevel, isCode, type Paragraph } from './paragraphs';
import { BULLET, type Segment } from './segments';
import { findTables, type Cell, type Table } from './tables';

const LONGEST_HEADER = 60;

/** The blocks that these pages show. The `source` of each of their runs is a page. */
export function readLayout(pages: readonly Segment[][]): Block[] {
  const body = bodyOf(pages.flat());
  const kept = withoutFurniture(pages, body.size);
  const writer = new Writer(new LineJoiner(kept.flat().map(({ text }) => text)));
  findParagraphs(kept.flatMap(findTables), body).forEach((part, i, parts) => {
    if ('rows' in part) {
      writer.table(part);
      return;
    }
    const level = headingLevel(part, parts[i + 1], body);
    if (level !== undefined) writer.heading(level, part);
    else if (isCode(part.first, body)) writer.code(part);
    else writer.prose(part);
  });
  return writer.outline.blocks;
}

function textOf(lines: readonly Segment[], write: (line: Segment, next: Segment | undefined) => string): Text {
  let text = '';
  const runs = lines.map((line, i): Run => {
    const piece = write(line, lines[i + 1]);
    text += piece;
    return { text: text.length - piece.length, source: line.page, length: piece.length };
  });
  return { text, runs, literals: [] };
}

class Writer {
  readonly outline = new Outline();
  /** Where the bullets of each open list stand. */
  private readonly bullets: number[] = [];
  /** The last table, while it may still go on on the next page. */
  private open: { header: Text[]; columns: number; page: number; firstColumnEnd: number } | undefined;

  constructor(private readonly joiner: LineJoiner) {}

  heading(level: number, { lines }: Paragraph): void {
    this.closeLists();
    this.open = undefined;
    this.outline.heading(level, this.joined(lines));
  }

  code({ first, lines }: Paragraph): void {
    const margin = lines.reduce((least, { left }) => Math.min(least, left), Infinity);
    this.closeLists(margin - first.size);
    const indent = ({ left, size }: Segment): string => {
      const columns = Math.round((left - margin) / (0.6 * size));
      // Any further in, and the code has gone on in the page's next column.
      return ' '.repeat(columns < 30 ? columns : 0);
    };
    this.outline.code(textOf(lines, (line, next) => indent(line) + line.text + (next ? '\n' : '')));
  }

  prose({ first, lines }: Paragraph): void {
    // What a page break cut off a cell stands between a table's two parts.
    if (first.left < (this.open?.firstColumnEnd ?? 0)) this.open = undefined;
    const [bullet] = BULLET.exec(first.text) ?? [];
    if (!bullet || bullet === first.text) {
      this.closeLists(first.left - first.size);
      this.outline.paragraph(this.joined(lines));
      return;
    }
    this.closeLists(first.left + first.size / 2);
    if (first.left - (this.bullets.at(-1) ?? -Infinity) < first.size / 2) {
      this.outline.close();
    } else {
      this.bullets.push(first.left);
      this.outline.openList();
    }
    this.outline.openItem();
    // A clause's number is kept, since people ask by it.
    const text = /^[(\da-z]+[.)]/.test(bullet) ? first.text : first.text.slice(bullet.length);
    this.outline.paragraph(this.joined([{ ...first, text }, ...lines.slice(1)]));
  }

  table({ rows }: Table): void {
    this.closeLists();
    if (/^(?:table of )?contents$/i.test(this.outline.blocks.at(-1)?.text ?? '')) return;
    const [top = [], second = []] = rows;
    const lines = rows.flat(2);
    const texts = rows.map((row) => row.map((cell) => this.joined(cell)));
    const [first = [], ...rest] = texts;
    const { open } = this;
    const goesOn = open?.columns === top.length && open.page === (lines[0]?.page ?? 0) - 1;
    const header = goesOn ? open.header : isHeader(top, second) ? first : [];
    const hasOwn = first.every(({ text }, column) => text === header[column]?.text);
    this.outline.table(header, hasOwn ? rest : texts);
    const firstColumnEnd = rows.reduce((end, [cell]) => Math.max(end, cell?.[0]?.right ?? 0), 0);
    this.open = { header, columns: top.length, page: lines[0]?.page ?? 0, firstColumnEnd };
  }

  private joined(lines: readonly Segment[]): Text {
    return textOf(lines, ({ text }, next) => (next ? this.joiner.leadingTo(text, next.text) : text));
  }

  private closeLists(rightOf = -Infinity): void {
    while ((this.bullets.at(-1) ?? -Infinity) > rightOf) {
      this.bullets.pop();
      this.outline.close();
      this.outline.close();
    }
  }
}

/** Short labels, that differ from the next row in font or by not being numbers, or that are three or more. */
function isHeader(top: readonly Cell[], second: readonly Cell[]): boolean {
  const labels = top.filter((cell) => cell.length > 0).map((cell) => cell.map(({ text }) => text).join(' '));
  if (!labels.every((label) => label.length <= LONGEST_HEADER && /\p{L}|^(?:19|20)\d\d$|^#$/u.test(label)))
    return false;
  const [above, below] = [top.at(-1)?.[0], second.at(-1)?.[0]];
  return (
    labels.length > 2 ||
    above?.font !== below?.font ||
    (!/\d/.test(above?.text ?? '') && /^\W?\d/.test(below?.text ?? ''))
  );
}
