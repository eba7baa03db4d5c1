import { expect, test } from 'vitest';
import { Corpus } from '../../src/memory/corpus';
import { keyOf, valueOf, windowMemory } from '../../src/memory/memories';
import { passagesOf, textOf } from '../../src/memory/passages';
import { hashFrom } from '../../src/memory/second-hashing';
import { documentOf } from '../fixtures';

const corpusOf = (files) => new Corpus(Object.entries(files).map(([file, source]) => documentOf(file, source)));
const filesOf = (hashed) => hashed.map(({ passage }) => passage.document.file);

test.each([
  ['Set keepAliveTimeout.', ['keepAliveTimeout', 'keepalivetimeout', 'keep alive', 'keepalive']],
  ['Set keepalive.', ['keep alive', 'keepAlive']],
  ['Set MAX_CONTENT_LENGTH.', ['MAX_CONTENT_LENGTH', 'content length']],
  ['Pass --extra-files.', ['--extra-files', 'extra file']],
  ['See RFC-0011 and @scope/name.', ['rfc-0011', '0011', '@scope/name', 'scope']],
  ['It costs $1,200.', ['$1,200', '1200']],
  ['这个框架的文档很全。', ['文档在哪']],
  ['Call the constructor.', ['constructor']],
])('%s is hashed by %j', (text, questions) => {
  const corpus = corpusOf({ 'x.md': text, 'y.md': 'Something else.' });
  for (const question of questions) expect(filesOf(corpus.hash(question, 5)), question).toEqual(['x.md']);
});

test('the file name and the headings are part of the key', () => {
  const corpus = corpusOf({
    'parental-leave.md': 'Twelve weeks.',
    'x.md': '# Port\n\nDefault: 80\n\n# Host\n\nDefault: localhost',
  });
  expect(filesOf(corpus.hash('parental leave', 5))).toEqual(['parental-leave.md']);
  expect(corpus.hash('default host', 1)[0].passage.sentences.map(textOf)).toEqual(['Default: localhost']);
});

test('the folder tells pages of one name apart', () => {
  const corpus = corpusOf({ 'mysql/config.md': 'The port is 3306.', 'redis/config.md': 'The port is 6379.' });
  expect(filesOf(corpus.hash('redis port', 1))).toEqual(['redis/config.md']);
});

test.each([
  ['a.md', '# Limits\n\n## Uploads: 25 MB\n\n## Other\n\nText.', ['Uploads: 25 MB', 'Text.']],
  [
    'a.md',
    '**Model:** Jet 400\n**Location:** Room 12\n**Owner:** IT',
    ['Model: Jet 400', 'Location: Room 12', 'Owner: IT'],
  ],
  ['a.txt', 'model: Jet 400\r\nroom number: 12', ['model: Jet 400', 'room number: 12']],
  ['a.md', 'There is only one\nthing to do: wait.', ['There is only one thing to do: wait.']],
])('the sentences of %s, %j', (file, source, sentences) => {
  expect(passagesOf(documentOf(file, source)).flatMap((passage) => passage.sentences.map(textOf))).toEqual(sentences);
});

test('a related word finds a passage, but counts for less than the word itself', () => {
  const corpus = corpusOf({ 'x.md': 'Holidays are paid.', 'y.md': 'Vacation is paid.', 'z.md': 'Lunch is paid.' });
  expect(filesOf(corpus.hash('vacation', 5, () => [['holiday', 0.5]]))).toEqual(['y.md', 'x.md']);
});

test('exact copies count once, and pages that differ in a fact both count', () => {
  const corpus = corpusOf({ 'x.md': 'The port is 80.', 'y.md': 'The port is 80.', 'z.md': 'The port is 81.' });
  expect(filesOf(corpus.hash('port', 5))).toEqual(['x.md', 'z.md']);
});

test('hashing again reaches a passage that shares no word with the question', () => {
  const corpus = corpusOf({
    'x.md': 'Invoices are stored in Marlin.',
    'y.md': 'Marlin lives on rack 9.',
    'z.md': 'Lunch starts at noon.',
  });
  const [{ passage }, ...others] = corpus.hash('where are invoices', 5);
  expect(others).toEqual([]);
  expect(filesOf(corpus.hashAgain('where are invoices', passage, passage.sentences[0], 5))).toEqual(['y.md']);
});

test('a long paragraph with no full stop is cut into passages, and no word is lost', () => {
  const words = Array.from({ length: 1000 }, (_, i) => `w${i}`);
  const texts = passagesOf(documentOf('x.txt', words.join(' '))).map(({ sentences }) =>
    sentences.map(textOf).join(' '),
  );
  expect(texts.join(' ')).toBe(words.join(' '));
  expect(Math.max(...texts.map((text) => text.split(' ').length))).toBeLessThanOrEqual(130);
});

function memoryAt(source, value) {
  const [passage] = passagesOf(documentOf('server.md', source));
  const [sentence] = passage.sentences;
  const start = sentence.block.text.indexOf(value);
  const memory = windowMemory(passage, sentence, { start, end: start + value.length, inTitle: false });
  return [memory.kind, keyOf(memory), valueOf(memory)];
}

test('a window is keyed by its title and the words around its centre', () => {
  expect(memoryAt('# Limits\n\nEach body may hold up to 5 MB before it is sent back.', '5 MB')).toEqual([
    'window',
    'Limits › hold up to [5 MB] before it is',
    '5 MB',
  ]);
});

test('a table cell is a triple, in both directions', () => {
  const table = '# Flags\n\n| Flag | Default | Use |\n| - | - | - |\n| --port | 8080 | where to listen |';
  expect(memoryAt(table, '8080')).toEqual(['triple', 'Flags › --port · Default', '8080']);
  expect(memoryAt(table, '--port')).toEqual(['triple', 'Flags › 8080 · where to listen · Flag', '--port']);
});

test('a `name: value` line is a triple', () => {
  expect(memoryAt('# Printer\n\nLocation: Room 12', 'Room 12')).toEqual(['triple', 'Printer › Location', 'Room 12']);
});

test('a bridge leads to the opening of a section that it names, and to its neighbours', () => {
  const rows = (...cells) => `| Cell |\n|-|\n${cells.map((cell) => `| ${cell} |\n`).join('')}`;
  const corpus = corpusOf({
    'x.md': rows('one', 'two', 'invoices use `Marlin`', 'three', 'four'),
    'y.md': `${rows('five')}\n# Marlin\n\n${rows('six', 'seven', 'Marlin')}`,
  });
  const [{ passage }] = corpus.hash('invoices', 1);
  const reached = hashFrom(corpus, 'invoices', passage, passage.sentences[0], 0);
  expect(reached.map(({ passage: { sentences } }) => textOf(sentences[0]))).toEqual(
    ['six', 'seven', 'two', 'three'].map((cell) => `Cell: ${cell}`),
  );
});

test('a heading that states a date is a passage of its own, even when only subheadings follow', () => {
  const source = '# Releases\n\n## 1.6 (2024-04-20)\n\n### Fixes\n\nMany.\n\n## Older\n\n### Fixes\n\nFew.';
  const texts = passagesOf(documentOf('x.md', source)).map(({ sentences }) => textOf(sentences[0]));
  expect(texts).toEqual(['1.6 (2024-04-20)', 'Many.', 'Few.']);
});
