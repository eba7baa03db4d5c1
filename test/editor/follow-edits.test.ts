import { expect, it } from 'vitest';
import { followEdits } from '../../src/editor/follow-edits';

// In the document "Port: 8080 here".
const excerpt = { start: 6, text: '8080' };

it.each([
  ['an insertion before it', [[0, 0, 'Web ']], 10],
  ['a deletion up to its start', [[0, 6, '']], 0],
  ['a new line at its start', [[6, 0, '\n']], 7],
  ['a space at its end', [[10, 0, ' ']], 6],
  [
    'two cursors, either side',
    [
      [15, 0, '!'],
      [0, 0, '!'],
    ],
    7,
  ],
  ['a digit at its start', [[6, 0, '1']], undefined],
  ['a digit at its end', [[10, 0, '1']], undefined],
  ['a change inside it', [[7, 1, '1']], undefined],
  ['a replacement around it', [[0, 15, 'Port: 9090 here']], undefined],
] as const)('follows %s', (_, edits, start) => {
  const changes = edits.map(([rangeOffset, rangeLength, text]) => ({ rangeOffset, rangeLength, text }));
  expect(followEdits(excerpt, changes)?.start).toBe(start);
});
