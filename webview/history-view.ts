import { action } from './controls';
import { send } from './editor-channel';
import { element, type Child } from './element';

export function historyView(questions: string[], open: boolean): Child {
  if (questions.length === 0) return undefined;
  const items = questions.map((question) =>
    element(
      'li',
      '',
      action(question, () => send({ type: 'ask', question })),
    ),
  );
  const view = element(
    'details',
    'part history',
    element('summary', '', 'Recent questions'),
    element('ul', '', ...items),
    element(
      'p',
      'judge',
      action('Clear this list', () => send({ type: 'clearHistory' })),
    ),
  );
  view.open = open;
  return view;
}
