import type { Answer } from '../src/protocol/result';
import { button } from './controls';
import { send } from './editor-channel';
import { element, type Child } from './element';
import { evidenceView } from './evidence-view';

/** An answer longer than this is a phrase to read, not a value to glance at, and is set smaller. */
const GLANCE_LENGTH = 40;

export function confidenceWord(confidence: number): string {
  if (confidence >= 0.75) return 'Confident';
  return confidence >= 0.45 ? 'Likely' : 'Unsure';
}

export function bestAnswerView(answer: Answer, folders: string[]): HTMLElement {
  const { text, evidence } = answer;
  const title =
    text === null
      ? element('h2', 'label', 'Answer')
      : element('h2', text.length > GLANCE_LENGTH ? 'short-answer long' : 'short-answer', text);
  const copy = button('Copy', 'secondary', () => send({ type: 'copy', text: text ?? evidence.text }));
  return element(
    'section',
    text === null ? 'best-answer whole-passage' : 'best-answer',
    element('div', 'answer-line', title, confidenceView(answer), copy),
    ...proofViews(answer, folders),
  );
}

export function otherAnswersView(answers: Answer[], folders: string[]): Child {
  if (answers.length === 0) return undefined;
  // Sources that disagree show even while this is folded.
  const preview = [...new Set(answers.flatMap(({ text }) => text ?? []))].join(' · ');
  return element(
    'details',
    'other-answers',
    element(
      'summary',
      '',
      element('span', 'label', `Other answers (${answers.length})`),
      element('span', 'preview', preview),
    ),
    ...answers.map((answer) => {
      const title = answer.text !== null && element('strong', '', answer.text);
      const line = element('div', 'answer-line', title, confidenceView(answer));
      return element('div', 'other-answer', line, ...proofViews(answer, folders));
    }),
  );
}

function confidenceView({ confidence }: Answer): HTMLElement {
  const word = confidenceWord(confidence);
  const view = element('span', `confidence ${word.toLowerCase()}`, word);
  view.title = `An estimated ${Math.round(confidence * 100)}% chance that this evidence is right`;
  return view;
}

function proofViews({ evidence, via }: Answer, folders: string[]): Child[] {
  const steps = via.map((step) => evidenceView(step, folders));
  return [
    evidenceView(evidence, folders),
    steps.length > 0 && element('div', 'via', element('p', 'quiet', 'Reached by way of'), ...steps),
  ];
}
