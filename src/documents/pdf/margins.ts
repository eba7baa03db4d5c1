import { linesOf, type Segment } from './segments';

const MARGIN_LINES = 3;
/** The gap that sets a header or footer off from the text, in font sizes from baseline to baseline. */
const MARGIN_GAP = 1.8;
const ROMAN_PAGE = /^(?=.)x{0,3}(?:ix|iv|v?i{0,3})$/;
const CONTENTS_ENTRY = /(?:\. ?){4}\s*(\d{1,4})$/;
const LEAST_ENTRIES = 4;

/** Leaves out running headers and footers, page numbers, and the table of contents. */
export function withoutFurniture(pages: readonly Segment[][], bodySize: number): Segment[][] {
  const margins = pages.map((segments) => {
    const lines = linesOf(segments.toSorted((a, b) => a.y - b.y));
    return [...marginOf(lines), ...marginOf(lines.toReversed())];
  });
  const counts = new Map<string, number>();
  for (const lines of margins) {
    for (const key of new Set(lines.flat().flatMap(keysOf))) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const least = pages.length > 4 ? 3 : 2;
  // Slides may repeat their large titles.
  const recurs = (segment: Segment): boolean =>
    segment.size < 1.25 * bodySize && keysOf(segment).some((key) => (counts.get(key) ?? 0) >= least);
  return pages.map((segments, i) => {
    // A line goes as a whole, for a chapter's title that changes often stands beside the page number.
    const lines = margins[i]?.filter((line) => line.some(recurs) || line.every(({ text }) => ROMAN_PAGE.test(text)));
    const dropped = new Set([...(lines ?? []), ...contentsOf(segments)].flat());
    return segments.filter((segment) => !dropped.has(segment));
  });
}

/** The outermost lines, as far as a gap sets them off from the rest. */
function marginOf(lines: readonly Segment[][]): Segment[][] {
  const outer = lines.slice(0, MARGIN_LINES);
  const last = outer.findLastIndex(([own], i) => {
    const inner = lines[i + 1]?.[0];
    return own && (inner ? Math.abs(own.y - inner.y) > MARGIN_GAP * own.size : i === 0);
  });
  return outer.slice(0, last + 1);
}

/** What a segment shares with its like on other pages: its height and its text, in which a number may count the pages. */
function keysOf({ text, y, page }: Segment): string[] {
  const numbers = [...text.matchAll(/\d+/g)];
  const counted = [...numbers.slice(0, 2), ...numbers.slice(2).slice(-2)].map(
    ({ index, 0: digits }) => `${text.slice(0, index)}#${Number(digits) - page}${text.slice(index + digits.length)}`,
  );
  return [text, ...counted].map((key) => `${Math.round(y / 4)} ${key}`);
}

/** Lines whose dots lead to rising numbers. */
function contentsOf(segments: readonly Segment[]): Segment[][] {
  const entries = linesOf(segments).flatMap((line) => {
    const [, page] =
      CONTENTS_ENTRY.exec(
        line
          .map(({ text }) => text)
          .join(' ')
          .slice(-20),
      ) ?? [];
    return page ? { line, page: Number(page) } : [];
  });
  const rise = entries.every(({ page }, i) => page >= (entries[i - 1]?.page ?? 0));
  return rise && entries.length >= LEAST_ENTRIES ? entries.map(({ line }) => line) : [];
}
