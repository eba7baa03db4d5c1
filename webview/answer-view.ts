import type { Answer, Result } from '../src/protocol/result';
import { action, button } from './controls';
import { send } from './editor-channel';
import { element, type Child } from './element';
import { evidenceView, withRest } from './evidence-view';

export const DISAGREEMENT = 'The sources disagree';

/** An answer longer than this is a phrase to read, not a value to glance at, and is set smaller. */
const GLANCE_LENGTH = 40;
const COPIED_MS = 1500;

/** An answer, with its position in the result. */
type Ranked = Answer & { rank: number };

export function confidenceWord({ confidence, taught }: Answer): string {
  if (taught) return 'Taught by you';
  if (confidence >= 0.75) return 'Confident';
  return confidence >= 0.45 ? 'Likely' : 'Unsure';
}

export function answersView({ answers }: Result, folders: string[]): Child[] {
  const ranked = answers.map((answer, rank) => ({ ...answer, rank }));
  const leading = ranked.filter(({ rank, disagrees }) => rank === 0 || disagrees);
  const others = ranked.filter((answer) => !leading.includes(answer));
  return [
    leading.length > 1 && element('p', 'notice conflict', `${DISAGREEMENT}. Check which one applies to you.`),
    element('div', 'leading', ...leading.map((answer) => leadingView(answer, folders))),
    others.length > 0 && othersView(others, folders),
  ];
}

function leadingView(answer: Ranked, folders: string[]): HTMLElement {
  const { text, evidence } = answer;
  const title =
    text === null
      ? element('h2', 'title', 'The documents say')
      : element('h2', text.length > GLANCE_LENGTH ? 'short-answer long' : 'short-answer', text);
  return element(
    'section',
    text === null ? 'answer whole-passage' : 'answer',
    element('div', 'answer-line', title, copyButton(text ?? withRest(evidence).text)),
    confidenceView(answer),
    ...proofViews(answer, folders),
  );
}

function copyButton(text: string): HTMLElement {
  const copy = button('Copy', 'secondary', () => {
    send({ type: 'copy', text });
    copy.textContent = 'Copied';
    setTimeout(() => (copy.textContent = 'Copy'), COPIED_MS);
  });
  return copy;
}

function othersView(answers: Ranked[], folders: string[]): HTMLElement {
  const views = answers.map((answer) => {
    const title = answer.text !== null && element('strong', '', answer.text);
    const line = element('div', 'answer-line', title, confidenceView(answer));
    return element('div', 'other-answer', line, ...proofViews(answer, folders));
  });
  return element('details', 'part others', element('summary', '', `Less likely answers (${answers.length})`), ...views);
}

function confidenceView(answer: Answer): HTMLElement {
  const view = element('p', 'confidence', confidenceWord(answer));
  view.dataset.word = confidenceWord(answer);
  view.title = answer.taught
    ? 'A correction of yours put this answer here'
    : `An estimated ${Math.round(answer.confidence * 100)}% chance that this evidence is right`;
  return view;
}

function proofViews({ text, evidence, via, rank }: Ranked, folders: string[]): Child[] {
  const judge = (right: boolean) => (): void => send({ type: 'judge', rank, right });
  return [
    ...via.map((step) => element('div', 'via', evidenceView(step, folders), element('p', 'quiet', '↓ which leads to'))),
    evidenceView(evidence, folders, text),
    element(
      'p',
      'judge',
      'Mark as',
      action('Right', judge(true), `Right: answer ${rank + 1}`),
      action('Wrong', judge(false), `Wrong: answer ${rank + 1}`),
    ),
  ];
}
