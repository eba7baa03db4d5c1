import type { Evidence, Place } from '../src/protocol/result';
import { send } from './editor-channel';
import { element, marked } from './element';

export function evidenceView(evidence: Evidence, folders: string[]): HTMLElement {
  const { heading, lead, text, mark } = evidence;
  const quote = element(
    'blockquote',
    '',
    lead !== undefined && element('p', 'lead', lead),
    element('p', 'passage', ...marked(text, mark)),
  );
  const source = element(
    'figcaption',
    '',
    placeLink(evidence, folders),
    heading.length > 0 && element('span', 'heading-path', heading.join(' › ')),
  );
  return opensOnClick(element('figure', 'evidence', quote, source), evidence);
}

/** The keyboard's way into a card: its click rises to `opensOnClick`. */
export function placeLink({ root, file, line }: Place, folders: string[]): HTMLElement {
  const folder = root === undefined ? '' : `${folders[root] ?? ''}/`;
  const link = element('button', 'place', `${folder}${file}:${line}`);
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
