import { citation } from '../src/protocol/cited-answer';
import type { Evidence, EvidenceBlock, Place } from '../src/protocol/result';
import { send } from './editor-channel';
import { element, marked, type Child, type Span } from './element';

/** `answer` is marked in the heading, when it stands there and not in the text. */
export function evidenceView(evidence: Evidence, folders: string[], answer?: string | null): HTMLElement {
  const { heading, lead, mark, rest } = evidence;
  const path = heading.join(' › ');
  const at = answer && !mark ? path.lastIndexOf(answer) : -1;
  const inHeading = answer && at >= 0 ? { start: at, end: at + answer.length } : undefined;
  const card = element(
    'div',
    'evidence',
    path !== '' && element('p', 'heading-path', ...marked(path, inHeading)),
    element(
      'div',
      'passage',
      lead !== undefined && element('p', 'lead', lead),
      ...blockViews(withRest(evidence)),
      rest?.more && element('p', 'quiet small', 'Continues in the document…'),
    ),
    placeLink(evidence, folders),
  );
  return opensOnClick(card, evidence);
}

/** The evidence and what finishes it as one text, so that a list or a piece of code that they share stays one. */
export function withRest(evidence: Evidence): Evidence {
  const { text, rest } = evidence;
  if (!rest?.text) return evidence;
  const shift = text.length + 1;
  const moved = <T extends Span>(span: T): T => ({ ...span, start: span.start + shift, end: span.end + shift });
  const own = [...evidence.blocks];
  const following = rest.blocks.map((block) => ({ ...moved(block), cells: block.cells?.map(moved) }));
  if (following[0]?.kind === 'code' && own.at(-1)?.kind === 'code') following[0].start = own.pop()?.start ?? 0;
  return { ...evidence, text: `${text}\n${rest.text}`, blocks: [...own, ...following] };
}

function blockViews(evidence: Evidence): Child[] {
  const views: HTMLElement[] = [];
  for (const block of evidence.blocks) {
    const view = blockView(evidence, block);
    const last = views.at(-1);
    if (block.kind !== 'item') views.push(view);
    else if (last instanceof HTMLUListElement) last.append(view);
    else views.push(element('ul', '', view));
  }
  return views;
}

function blockView({ text, mark }: Evidence, block: EvidenceBlock): HTMLElement {
  const content = marked(text, mark, block);
  if (block.kind === 'code') return element('pre', '', ...content);
  if (block.kind === 'item') return element('li', '', ...content);
  if (!block.cells?.length) return element('p', block.kind, ...content);
  // Cells that wrap one by one stay under their headers in a column of any width, which a table's do not.
  const cells = block.cells.map((cell) =>
    element('div', '', element('dt', '', cell.header), element('dd', '', ...marked(text, mark, cell))),
  );
  return element('dl', 'cells', ...cells);
}

export function pathOf(root: number | undefined, path: string, folders: string[]): string {
  return [root === undefined ? '' : folders[root], path].filter(Boolean).join('/');
}

/** The keyboard's way into a card: its click rises to `opensOnClick`. */
export function placeLink(place: Place, folders: string[]): HTMLElement {
  const path = pathOf(place.root, place.file, folders);
  const link = element(
    'button',
    'link place',
    place.cell ? `${path}, cell ${place.cell.index + 1}` : citation(place, path),
  );
  link.title = 'Open in the editor';
  return link;
}

export function opensOnClick(card: HTMLElement, place: Place): HTMLElement {
  card.addEventListener('click', ({ target }) => {
    // A drag that selects text ends in a click too.
    const isSelecting = getSelection()?.isCollapsed === false && !(target instanceof HTMLButtonElement);
    if (!isSelecting) send({ type: 'open', place });
  });
  return card;
}
