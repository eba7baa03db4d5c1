import type { PanelCommand } from '../src/protocol/panel-messages';
import { action } from './controls';
import { onState, send } from './editor-channel';
import { element, fill } from './element';
import { historyView } from './history-view';
import { IndexingView } from './indexing-view';
import { announcementOf, outcomeView } from './outcome-view';
import { QuestionForm } from './question-form';
import { TrainingView } from './training-view';

const LINKS: [string, PanelCommand][] = [
  ['Fine-tune on workspace', 'fineTune'],
  ['Corrections', 'listCorrections'],
  ['Skipped files', 'showSkippedFiles'],
];

const form = new QuestionForm();
const indexing = new IndexingView();
const training = new TrainingView();
const announcement = Object.assign(element('p', 'unseen'), { role: 'status' });
const outcome = element('div', 'outcome');
const history = element('div', '');
const links = element(
  'p',
  'part actions small',
  ...LINKS.map(([label, command]) => action(label, () => send({ type: 'run', command }))),
);
const title = element('h1', 'unseen', 'Ask Documents');
document.body.append(
  element('main', '', title, form.root, indexing.root, training.root, announcement, outcome, history, links),
);

onState((state, changed) => {
  form.show(state, changed);
  form.root.hidden = links.hidden = state.folders.length === 0;
  if (changed.indexing) indexing.show(state.indexing);
  if (changed.training) training.show(state.training);
  const isIdle = state.outcome.phase === 'idle';
  if (changed.outcome ?? (isIdle && changed.folders)) {
    outcome.dataset.phase = state.outcome.phase;
    fill(outcome, ...outcomeView(state.outcome, state.folders));
    announcement.textContent = announcementOf(state.outcome);
  }
  if (changed.outcome ?? changed.history) fill(history, historyView(state.history, isIdle));
  if (changed.outcome?.phase === 'reading' || (changed.training?.phase === 'running' && !changed.training.progress))
    scrollTo(0, 0);
  keepFocus();
});

/** The focus goes to the question when the panel comes to the front, or the control that had it is gone. */
function keepFocus(): void {
  if (document.hasFocus() && document.activeElement === document.body && getSelection()?.isCollapsed !== false)
    form.focus();
}
window.addEventListener('focus', keepFocus);
