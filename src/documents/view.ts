import type { Block, Run } from './block';
import type { Contents } from './document';

/** A line of up to 100 columns, or a piece of text that has no spaces to wrap at. */
const WRAPPED_LINE = /\S(?:.{0,99}(?=\s|$)|.{0,49})/gu;
const CODE_LINE = /.+/g;

/**
 * Lays blocks out as the text that the user is shown for a file that has none of its own, and makes them point into it.
 * When `paged`, the `source` of each of their runs is a 1-based page.
 */
export function withView(blocks: readonly Block[], { paged = false } = {}): Contents {
  let view = '';
  const pageStarts: number[] = [];

  function turnTo(page: number): void {
    while (pageStarts.length < page) {
      pageStarts.push(view.length);
      view += `--- Page ${pageStarts.length} ---\n\n`;
    }
  }

  const placed = blocks.map((block, position) => {
    const { kind, text, heading } = block;
    const runs: Run[] = [];
    let prefix = kind === 'heading' ? `${'#'.repeat(heading.length)} ` : kind === 'item' ? '- ' : '';
    const parts = paged ? partsByPage(block) : [{ start: 0, page: 0 }];
    parts.forEach(({ start, page }, i) => {
      turnTo(page);
      const part = text.slice(start, parts[i + 1]?.start);
      for (const { index, 0: line } of part.matchAll(kind === 'code' ? CODE_LINE : WRAPPED_LINE)) {
        runs.push({ text: start + index, source: view.length + prefix.length, length: line.length });
        view += `${prefix}${line}\n`;
        prefix = kind === 'item' ? '  ' : '';
      }
    });
    if (kind !== 'item' || blocks[position + 1]?.kind !== 'item') view += '\n';
    return { ...block, runs };
  });
  return { blocks: placed, view, ...(paged && { pageStarts }) };
}

/** Where in a block's text each of its pages begins. */
function partsByPage({ runs }: Block): { start: number; page: number }[] {
  const parts: { start: number; page: number }[] = [];
  for (const { text, source: page } of runs) {
    if (page > (parts.at(-1)?.page ?? -1)) parts.push({ start: parts.length > 0 ? text : 0, page });
  }
  return parts;
}
