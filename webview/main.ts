import { button, textField } from './controls';
import { onState, send } from './editor-channel';
import { element } from './element';
import { announcementOf, stateView } from './state-view';

const box = textField('Question', 'Ask a question about these documents');
const ask = (): void => send({ type: 'ask', question: box.value });
box.addEventListener('keydown', (event) => {
  // In an input method, Enter picks the characters being composed.
  if (event.key === 'Enter' && !event.isComposing) ask();
});

const search = element('div', 'search', box, button('Ask', 'primary', ask));
search.role = 'search';
const announcement = element('p', 'unseen');
announcement.role = 'status';
const outcome = element('div', 'outcome');
document.body.append(element('main', '', element('h1', 'unseen', 'Ask Documents'), search, announcement, outcome));

let shownQuestion: string | undefined;
onState((state) => {
  // An answer that arrives must not wipe the next question, half typed.
  if (state.question !== shownQuestion) box.value = state.question;
  shownQuestion = state.question;
  outcome.dataset.phase = state.phase;
  outcome.replaceChildren(stateView(state));
  announcement.textContent = announcementOf(state);
});

window.addEventListener('focus', () => {
  if (document.activeElement === document.body) box.focus({ preventScroll: true });
});
