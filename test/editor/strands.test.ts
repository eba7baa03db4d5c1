import { expect, it } from 'vitest';
import { PANEL_STATES } from '../../scripts/editor/panel-states';
import type { Answered } from '../../src/protocol/panel-messages';
import type { AttendedMemory } from '../../src/protocol/result';
import { strandsOf } from '../../webview/strands';

const resultOf = (name: 'answer' | 'two-hop') => (PANEL_STATES[name].outcome as Answered).result;

function weightsOf(first: Partial<AttendedMemory>[], second: Partial<AttendedMemory>[]) {
  const usual = {
    kind: 'window',
    key: '',
    value: '?',
    weight: 0,
    file: 'a.md',
    line: 5,
    endLine: 5,
    column: 0,
    endColumn: 9,
  } as const;
  const hops = [first, second].map((memories) => ({
    noAnswer: 0,
    memories: memories.map((memory) => ({ ...usual, ...memory })),
  }));
  return strandsOf({ ...resultOf('answer'), answers: [], hops }).map(({ weights }) => weights);
}

it('sums the windows of a sentence, and tells two sentences on one line apart', () => {
  const sentences = [{ weight: 0.5 }, { weight: 0.25, column: 10, endColumn: 30 }];
  const windows = [
    { weight: 0.5, column: 12, endColumn: 15 },
    { weight: 0.25, column: 20, endColumn: 30 },
    { weight: 0.125, endColumn: 4 },
  ];
  expect(weightsOf(sentences, windows)).toEqual([
    [0.5, 0.125],
    [0.25, 0.75],
  ]);
});

it('keeps the same lines of two files, and of two folders, apart', () => {
  expect(
    weightsOf(
      [{ weight: 1 }],
      [
        { weight: 0.5, file: 'b.md' },
        { weight: 0.25, root: 1 },
      ],
    ),
  ).toEqual([
    [1, 0],
    [0, 0.5],
    [0, 0.25],
  ]);
});

it('gives a window in the heading to the sentence that its key names', () => {
  const title = { weight: 0.5, line: 1, endLine: 1, key: '[port] › Where it listens.' };
  expect(weightsOf([{ weight: 1, value: 'Where it listens.' }], [title])).toEqual([[1, 0.5]]);
});

it('joins a two-hop answer to the sentence that led to it', () => {
  const links = strandsOf(resultOf('two-hop')).map(({ letter, reachedFrom }) => [letter, reachedFrom?.letter]);
  expect(links).toEqual([
    ['A', undefined],
    ['B', undefined],
    ['C', 'A'],
  ]);
});
