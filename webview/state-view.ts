import type { PanelState } from '../src/protocol/panel-messages';
import type { Evidence, Result } from '../src/protocol/result';
import { bestAnswerView, confidenceWord, otherAnswersView } from './answer-view';
import { spinner } from './controls';
import { element, type Child } from './element';
import { evidenceView } from './evidence-view';
import { hopsView } from './hops-view';

const NOT_FOUND = 'Not found in these documents';
const READING = 'Reading the documents…';

export function stateView(state: PanelState): HTMLElement {
  switch (state.phase) {
    case 'failed':
      return element('p', 'notice failure', state.message);
    case 'reading':
      return element(
        'div',
        '',
        element('p', 'progress', spinner(), READING),
        passagesView('Keyword matches, not read yet', state.passages, state.folders),
      );
    case 'answered':
      return element(
        'div',
        '',
        unsavedNotice(state.unsaved),
        ...answersView(state.result, state.folders),
        hopsView(state.result, state.folders),
      );
  }
}

/** The state in one sentence, for a screen reader. */
export function announcementOf(state: PanelState): string {
  if (state.phase === 'failed') return state.message;
  if (state.phase === 'reading') return READING;
  const [best] = state.result.answers;
  if (state.result.abstained || !best) return NOT_FOUND;
  return `${confidenceWord(best.confidence)}: ${best.text ?? best.evidence.text}`;
}

function answersView({ abstained, answers }: Result, folders: string[]): Child[] {
  const [best, ...others] = answers;
  if (best && !abstained) return [bestAnswerView(best, folders), otherAnswersView(others, folders)];
  // A mark would pass off a guess as the answer.
  const related = answers.map(({ evidence }) => ({ ...evidence, mark: undefined }));
  return [
    element('h2', 'not-found', NOT_FOUND),
    element('p', 'quiet', 'Try the words that the documents would use.'),
    passagesView('Related passages', related, folders),
  ];
}

function passagesView(title: string, passages: Evidence[], folders: string[]): Child {
  const views = passages.map((passage) => evidenceView(passage, folders));
  return views.length > 0 && element('section', 'passages', element('h2', 'label', title), ...views);
}

function unsavedNotice(files: string[]): Child {
  const text = `Unsaved changes in ${files.join(', ')} were not read. Save, then ask again.`;
  return files.length > 0 && element('p', 'notice', text);
}
