import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sourceRange } from '../../src/documents/block';
import { isDocument, readBlocks } from '../../src/documents/formats';
import { faults } from './check';

test('documents are known by their extension, in any letter case', () => {
  const documents = ['a.md', 'docs/README.MD', 'a.b.Markdown', 'a.rst', 'a.txt'];
  expect([...documents, 'md', 'a.md.bak', 'a.md/b', 'a.constructor'].filter(isDocument)).toEqual(documents);
  expect(readBlocks('a.png', 'text')).toEqual([]);
});

test.each([
  ['a.md', '\uFEFF😀 e\u0301 [a](80)\r\n**80**', '80**'],
  ['a.md', '| 80 | b |\n|-|-|\n| 80 | 80 |', '80 |'],
  ['a.rst', ':ref:`a <80>` ``80``', '80``'],
])('the end of a block leads back to its own place in %s', (fileName, source, rest) => {
  const places = readBlocks(fileName, source).map((block) =>
    sourceRange(block, { start: block.text.length - 2, end: block.text.length }),
  );
  const start = source.length - rest.length;
  expect(places).toEqual([{ start, end: start + 2 }]);
});

test('a row knows its cells', () => {
  expect(readBlocks('a.md', '| | A | B |\n|-|-|-|\n| x | | yz |')).toMatchObject([
    {
      text: 'x | B: yz',
      cells: [
        { header: '', start: 0, end: 1 },
        { header: 'B', start: 7, end: 9 },
      ],
    },
  ]);
});

const PIECES = [
  ...[
    '\n',
    '\n',
    '\n',
    '\n\n',
    '\n\n',
    '\n  ',
    '\n    ',
    '\n\n   ',
    ' ',
    ' ',
    '\t',
    '\0',
    '\u00A0',
    '\u2028',
    '\uFEFF',
  ],
  ...[
    'word',
    'b',
    'c:',
    '中',
    '😀',
    '\\',
    '*',
    '**',
    '_',
    '`',
    '``',
    '```',
    '~~',
    '|',
    '\\|',
    '&amp;',
    '&#10;',
    '"',
    ',',
  ],
  ...[
    '# ',
    '- ',
    '1. ',
    '> ',
    ': ',
    '---',
    '===',
    '[',
    ']',
    '](x)',
    '![',
    '[^1]: ',
    '\n|a|b|\n|-|-|\n',
    '---\ntitle: t\n---\n',
  ],
  ...[
    '<b>',
    '<x>',
    '<pre>',
    '</pre>',
    '<code>',
    '<!--',
    '-->',
    '<ul>',
    '<li>',
    '<dd>',
    '<h1>',
    '<table id=t>',
    '</table>',
    '<tr>',
  ],
  ...[
    '<th>',
    '<td rowspan=2>',
    '{{',
    '}}',
    '{% a %}',
    '::: tip ',
    '!!! note',
    '=== "t"',
    '::',
    '.. ',
    '.. note:: ',
    ':a: ',
    ':ref:',
  ],
  ...[
    '.. class:: ',
    '.. deprecated:: ',
    '.. list-table::\n\n * - ',
    '.. csv-table::\n\n ',
    '\n== ==\n',
    '\n+--+--+\n|',
    '>>> ',
    '-v  ',
  ],
];
const documents = fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: 'max' }).map((pieces) => pieces.join(''));
const RUNS = { seed: 1, numRuns: 500 };

describe.each(['a.md', 'a.rst', 'a.txt'])('%s', (fileName) => {
  test('any text gives sound blocks', () => {
    const sources = fc.oneof(
      { arbitrary: documents, weight: 9 },
      { arbitrary: fc.string({ unit: 'binary' }), weight: 1 },
    );
    fc.assert(
      fc.property(sources, (source) => void expect(faults(source, readBlocks(fileName, source))).toEqual([])),
      RUNS,
    );
  });

  test('CRLF changes only the offsets', () => {
    const read = (source: string): object[] => readBlocks(fileName, source).map((block) => ({ ...block, runs: [] }));
    fc.assert(
      fc.property(documents, (source) => void expect(read(source.replaceAll('\n', '\r\n'))).toEqual(read(source))),
      RUNS,
    );
  });

  test.each(['- ', '> ', ': ', '[', '<ul><li>', '.. note:: '])('deep nesting of "%s" loses no text', (opening) => {
    const blocks = readBlocks(fileName, `${opening.repeat(5000)}inner\n\nafter`);
    expect(blocks.map((block) => block.text).join(' ')).toMatch(/inner after$/);
  });

  test('a list of 20,000 items is read whole', () => {
    expect(readBlocks(fileName, '- item\n'.repeat(20_000))).toHaveLength(20_000);
  });
});
