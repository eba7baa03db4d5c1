import type { AttendedMemory, Hop, Result } from '../src/protocol/result';
import { element, marked, type Child } from './element';
import { opensOnClick, placeLink } from './evidence-view';

const UNFOLDED_MEMORIES = 2;
const NOTABLE_WEIGHT = 0.05;

const EXPLANATION =
  'Each hop compares the question with the keys of the memories, and reads the values of those that match. ' +
  'A bar is the share of attention that a memory got.';

export function hopsView({ hops }: Result, folders: string[]): Child {
  if (hops.every(({ memories }) => memories.length === 0)) return undefined;
  return element(
    'section',
    'hops',
    element('h2', 'label', 'What the network attended to'),
    element('p', 'quiet', EXPLANATION),
    ...hops.map((hop, index) => hopView(hop, index + 1, folders)),
  );
}

function hopView({ memories, noAnswer }: Hop, number: number, folders: string[]): HTMLElement {
  const reads = memories.some(({ kind }) => kind === 'window')
    ? 'reads windows around candidate answers'
    : 'reads sentences and table rows';
  const views = memories.map((memory) => memoryView(memory, folders));
  const folded = views.slice(UNFOLDED_MEMORIES);
  return element(
    'section',
    'hop',
    element('h3', '', `Hop ${number} `, element('span', 'quiet', reads)),
    ...views.slice(0, UNFOLDED_MEMORIES),
    noAnswer >= NOTABLE_WEIGHT &&
      element('div', 'no-answer', weightView(noAnswer), element('span', 'quiet', 'The documents don’t say')),
    folded.length > 0 && element('details', '', element('summary', 'quiet', `${folded.length} more`), ...folded),
  );
}

function memoryView(memory: AttendedMemory, folders: string[]): HTMLElement {
  const { kind, key, value, weight } = memory;
  const centre = kind === 'window' ? key.indexOf(`[${value}]`) : -1;
  const mark = centre < 0 ? undefined : { start: centre, end: centre + value.length + 2 };
  const card = element(
    'div',
    'memory',
    element('div', 'memory-head', weightView(weight), placeLink(memory, folders)),
    element(
      'dl',
      '',
      element('dt', '', 'Key'),
      element('dd', 'key', ...marked(key, mark)),
      element('dt', '', 'Value'),
      key === value ? element('dd', 'value quiet', 'the same sentence') : element('dd', 'value', value),
    ),
  );
  return opensOnClick(card, memory);
}

function weightView(weight: number): HTMLElement {
  const fill = element('span', 'fill');
  // The content security policy allows styles set this way, though not style attributes.
  fill.style.width = `${weight * 100}%`;
  const percent = weight < 0.005 ? '<1%' : `${Math.round(weight * 100)}%`;
  return element('span', 'weight', element('span', 'bar', fill), element('span', 'percent', percent));
}
