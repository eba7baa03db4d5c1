import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../fixtures';
import { check, highlighted, placeOfWords, read, type Case } from './check';

const cases: Case[] = [
  [
    'front matter, a header and attributes',
    ['\uFEFF---', 'layout: page', '---', '= Relay', ':port: 8080', '', '== Ports', '', 'It is *on* `{port}`.'],
    ['heading [Relay]', 'heading [Relay > Ports]', 'paragraph [Relay > Ports] It is on ‹8080›.'],
  ],
  [
    'links, footnotes and admonitions',
    ['NOTE: See https://a.test[the site].footnote:[It is slow.]'],
    ['paragraph See the site. (It is slow.)'],
  ],
  [
    'comments and unmet conditions',
    ['// a', '////', 'b', '////', 'ifdef::never[]', 'c', 'endif::[]', 'Text.'],
    ['paragraph Text.'],
  ],
  [
    'lists and definitions',
    ['You need:', '', '* Node', '** version 20', '', '//', '', 'port:: Where it listens.'],
    [
      'paragraph You need:',
      'item (You need:) Node',
      'item (Node) version 20',
      'paragraph port',
      'paragraph (port) Where it listens.',
    ],
  ],
  [
    'a listing with a title',
    ['.Start it', '[source,sh]', '----', 'a < *b*', '  c', '----'],
    ['paragraph Start it', 'code a < *b*\n  c'],
  ],
  [
    'a table with one cell a line',
    ['|===', '|Name |Use', '', '|port', 'a|', '* one', '* two', '|==='],
    ['row Name: port | Use: one two'],
  ],
];

test.each(cases)('%s', (_name, source, blocks) => check('a.adoc', source, blocks));

test('an included file is not read', () => {
  const secret = join(folderWith({ 'secret.adoc': 'Secret.' }), 'secret.adoc');
  return check('a.adoc', [`include::${secret}[]`, '', 'Text.'], ['paragraph Text.']);
});

test('words are placed after a comment and an attribute', async () => {
  const source = ':app: Relay\r\n\r\n{app} listens\r\n// not 8080\r\non *8080*.';
  const place = placeOfWords(await read('a.adoc', source), '8080');
  expect([place.line, highlighted(source, place)]).toEqual([5, '8080']);
});
