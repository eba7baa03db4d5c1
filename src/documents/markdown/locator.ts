import type { Token } from 'markdown-it';
import type { Excerpt, Line } from '../lines';

/** Finds the content of markdown-it's block tokens in the source. Tokens know their lines, but not their columns. */
export class Locator {
  /** The table row being read, and how much of it its cells have used up. */
  private row: Line | undefined;
  private column = 0;

  constructor(private readonly lines: readonly Line[]) {}

  /** Each line of content is the end of a line of source: only markers and indentation were taken off. */
  content({ type, content, map }: Token): Excerpt {
    const first = (map?.[0] ?? 0) + (type === 'fence' ? 1 : 0);
    const offsets = new Array<number>(content.length).fill(-1);
    let at = 0;
    content.split('\n').forEach((raw, index) => {
      const line = this.lines[first + index];
      const text = raw.trim();
      const column = line?.text.lastIndexOf(text) ?? -1;
      const margin = raw.length - raw.trimStart().length;
      if (line && column >= 0) for (let i = 0; i < text.length; i++) offsets[at + margin + i] = line.start + column + i;
      at += raw.length + 1;
    });
    return { text: content, offsets };
  }

  startRow({ map }: Token): void {
    this.row = map ? this.lines[map[0]] : undefined;
    this.column = 0;
  }

  /** The next cell of the row. Its pipes have lost their backslashes, so the parts between them are found in turn. */
  cell({ content }: Token): Excerpt {
    const offsets: number[] = [];
    for (const part of content.split(/(?=\|)/)) {
      const column = this.row?.text.indexOf(part, this.column) ?? -1;
      for (let i = 0; i < part.length; i++) offsets.push(this.row && column >= 0 ? this.row.start + column + i : -1);
      if (column >= 0) this.column = column + part.length;
    }
    return { text: content, offsets };
  }
}
