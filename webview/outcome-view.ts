import { counted } from '../src/protocol/counted';
import type { Answered, Asked, Outcome } from '../src/protocol/panel-messages';
import { answersView, confidenceWord, DISAGREEMENT } from './answer-view';
import { action, button, spinner } from './controls';
import { send } from './editor-channel';
import { element, type Child } from './element';
import { evidenceView } from './evidence-view';
import { hopsView } from './hops-view';
import { notFoundTitle, notFoundView } from './not-found-view';

const READING = 'Reading the documents…';
const JUDGED = {
  right: 'Saved. This question gets this answer from now on.',
  wrong: 'Marked as wrong. To teach the right answer, select it in a document and choose Use as Answer.',
};

export function outcomeView(outcome: Outcome, folders: string[]): Child[] {
  switch (outcome.phase) {
    case 'idle':
      return welcomeView(folders);
    case 'failed': {
      const showLog = action('Show log', () => send({ type: 'run', command: 'showLog' }));
      const actions = element('p', 'actions', askAgain('Try again', outcome), showLog);
      return [element('div', 'notice failure', element('p', '', outcome.message), actions)];
    }
    case 'reading':
      return [
        element('p', 'waiting', spinner(), READING),
        outcome.passages.length > 0 &&
          element(
            'section',
            'related',
            element('h2', 'label', 'Keyword matches, not read yet'),
            ...outcome.passages.map((passage) => evidenceView(passage, folders)),
          ),
      ];
    case 'answered':
      return [
        outcome.judged && element('p', 'notice judged', JUDGED[outcome.judged]),
        coverageNotice(outcome),
        ...(outcome.result.abstained ? notFoundView(outcome, folders) : answersView(outcome.result, folders)),
        hopsView(outcome, folders),
      ];
  }
}

/** The outcome in a sentence or two, for a screen reader. */
export function announcementOf(outcome: Outcome): string {
  if (outcome.phase === 'idle') return '';
  if (outcome.phase === 'failed') return outcome.message;
  if (outcome.phase === 'reading') return READING;
  const { abstained, answers } = outcome.result;
  const [best] = answers;
  return [
    outcome.judged && JUDGED[outcome.judged],
    abstained || !best ? `${notFoundTitle(outcome)}.` : `${confidenceWord(best)}: ${best.text ?? best.evidence.text}.`,
    !abstained && answers.some(({ disagrees }) => disagrees) && `${DISAGREEMENT}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function welcomeView(folders: string[]): Child[] {
  if (folders.length === 0) {
    return [
      element('h2', 'title', 'No folder is open'),
      element('p', 'quiet', 'Open a folder of documents to ask about them.'),
      element(
        'p',
        'actions',
        button('Open Folder', 'primary', () => send({ type: 'openFolder' })),
      ),
    ];
  }
  return [
    element('h2', 'title', 'Ask your documents'),
    element('p', 'quiet', 'You get a short answer and the text that proves it. Nothing leaves this machine.'),
  ];
}

function coverageNotice(outcome: Answered): Child {
  const { coverage } = outcome.result;
  if (!coverage) return undefined;
  const text = `Only ${coverage.done.toLocaleString('en')} of ${counted(coverage.total, 'file')} had been read when you asked. `;
  return element('p', 'notice', text, askAgain('Ask again', outcome));
}

function askAgain(label: string, { question, scope }: Asked): HTMLElement {
  return action(label, () => send({ type: 'ask', question, scope }));
}
