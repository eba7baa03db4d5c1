import { counted } from '../src/protocol/counted';
import { awaitsIndex, type Answered } from '../src/protocol/panel-messages';
import { action } from './controls';
import { send } from './editor-channel';
import { element, type Child } from './element';
import { evidenceView } from './evidence-view';

export const NOT_FOUND = 'Not found in these documents';

export const notFoundTitle = (outcome: Answered): string =>
  awaitsIndex(outcome) ? 'Not found in the files read so far' : NOT_FOUND;

export function notFoundView(outcome: Answered, folders: string[]): Child[] {
  const views = outcome.result.answers.flatMap(({ evidence }, rank) => {
    const accept = (): void => send({ type: 'judge', rank, right: true });
    return [
      // A mark would pass off a guess as the answer.
      evidenceView({ ...evidence, mark: undefined }, folders),
      element('p', 'judge', action('This answers it', accept, `This answers it: passage ${rank + 1}`)),
    ];
  });
  return [
    element('h2', 'title not-found', notFoundTitle(outcome)),
    element(
      'p',
      'quiet',
      awaitsIndex(outcome)
        ? 'It will be asked again when indexing ends.'
        : 'Try the words that the documents would use.',
    ),
    ...blindSpotViews(outcome),
    views.length > 0 &&
      element('section', 'related', element('h3', 'label', 'Related passages, not answers'), ...views),
  ];
}

/** Where else the answer could be. */
function blindSpotViews({ question, scope, skipped = 0 }: Answered): Child[] {
  const askEverywhere = action('Look in all documents', () => send({ type: 'ask', question }));
  const showSkipped = action('Show skipped files', () => send({ type: 'run', command: 'showSkippedFiles' }));
  const limit = scope?.path ? `“${scope.path}”` : 'one folder';
  return [
    scope && element('p', 'quiet', `The question was limited to ${limit}. `, askEverywhere),
    skipped > 0 && element('p', 'quiet', `${counted(skipped, 'file')} could not be read. `, showSkipped),
  ];
}
