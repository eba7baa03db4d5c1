import { counted } from '../src/protocol/counted';
import type { Answered } from '../src/protocol/panel-messages';
import type { AttendedMemory, Hop, Result } from '../src/protocol/result';
import { bar } from './controls';
import { keep, kept } from './editor-channel';
import { element, marked, type Child } from './element';
import { evidenceView, opensOnClick, placeLink } from './evidence-view';
import { flowView, percent } from './flow-view';
import { NOT_FOUND } from './not-found-view';
import { NOTABLE_WEIGHT, strandsOf, type Strand } from './strands';

/** Besides a hop's best memory, those with this much weight are shown unfolded. */
const UNFOLDED_WEIGHT = 0.1;

const INTRODUCTION =
  'The network reads in passes, called hops. Each hop shares its attention among memories: pieces of the documents, ' +
  'each with a key to match the question and a value to answer it. A letter follows one sentence from hop to hop.';

export function hopsView({ question, result, passages }: Answered, folders: string[]): Child {
  const { hops, hashed } = result;
  if (hops.every(({ memories }) => memories.length === 0)) return undefined;
  const strands = strandsOf(result);
  const chosen = hashed.read < hashed.count ? `and the best ${hashed.read}` : 'which';
  const steps = element(
    'ol',
    'steps',
    step('Question', '', element('p', '', question)),
    step(
      'Shortlist',
      'key hashing',
      element('p', '', `Its words picked ${counted(hashed.count, 'passage')}, ${chosen} became memories.`),
      folded(
        'Best keyword matches',
        passages.map((passage) => evidenceView(passage, folders)),
      ),
    ),
    ...hops.map((hop, index) => hopView(hop, index, strands, folders)),
    step('Answer', '', conclusionView(result)),
  );
  const view = element(
    'details',
    'part hops',
    element('summary', '', 'How this was found'),
    element('p', 'quiet small', INTRODUCTION),
    flowView(hops, strands),
    steps,
  );
  view.open = !kept().hopsFolded;
  view.addEventListener('toggle', () => keep({ hopsFolded: !view.open }));
  return view;
}

function step(title: string, gloss: string, ...content: Child[]): HTMLElement {
  return element('li', 'step', element('h3', '', `${title} `, element('span', 'quiet', gloss)), ...content);
}

function folded(summary: string, views: HTMLElement[]): Child {
  return views.length > 0 && element('details', '', element('summary', 'quiet small', summary), ...views);
}

function hopView({ memories, noAnswer }: Hop, index: number, strands: Strand[], folders: string[]): HTMLElement {
  const views = memories.map((memory) => memoryView(memory, strands, folders));
  const unfolded = Math.max(1, memories.filter(({ weight }) => weight >= UNFOLDED_WEIGHT).length);
  const shown = views.slice(0, unfolded);
  if (noAnswer >= NOTABLE_WEIGHT) {
    const rank = memories.filter(({ weight }) => weight >= noAnswer).length;
    const gloss = 'No answer: the documents don’t say';
    shown.splice(rank, 0, element('p', 'memory-head strand-none', ...weightViews('–', noAnswer), gloss));
  }
  const view = step(
    `Hop ${index + 1}`,
    index > 0 ? 'which words answer it?' : 'which sentences are about it?',
    ...shown,
    folded(`${views.length - unfolded} more`, views.slice(unfolded)),
  );
  view.classList.add('hop');
  return view;
}

function memoryView(memory: AttendedMemory, strands: Strand[], folders: string[]): HTMLElement {
  const { kind, key, value, weight } = memory;
  const letter = strands.find(({ memories }) => memories.includes(memory))?.letter;
  const centre = kind === 'window' ? key.indexOf(`[${value}]`) : -1;
  const mark = centre < 0 ? undefined : { start: centre, end: centre + value.length + 2 };
  const isWhole = kind === 'sentence' && key.endsWith(value);
  const card = element(
    'div',
    `memory strand-${letter ?? 'rest'}`,
    element('p', 'memory-head', ...weightViews(letter ?? '', weight), placeLink(memory, folders)),
    element(
      'dl',
      '',
      element('dt', '', 'Key'),
      element('dd', 'key', ...marked(key, mark)),
      element('dt', '', 'Value'),
      isWhole ? element('dd', 'value quiet', 'the whole sentence') : element('dd', 'value', value),
    ),
  );
  return opensOnClick(card, memory);
}

function weightViews(letter: string, weight: number): HTMLElement[] {
  return [element('b', 'letter', letter), bar(weight), element('span', 'percent', percent(weight))];
}

function conclusionView({ abstained, answers: [best] }: Result): HTMLElement {
  if (abstained || !best) return element('p', '', `${NOT_FOUND}: no candidate was likely enough.`);
  const why = best.taught
    ? 'from a correction of yours'
    : `an estimated ${percent(best.confidence)} chance of being right`;
  return element(
    'p',
    '',
    element('strong', '', best.text ?? 'The passage above'),
    element('span', 'quiet', ` · ${why}`),
  );
}
