import { expect, test } from 'vitest';
import { anchorOf, findAnchor, spotsIn } from '../../src/memory/anchors';
import { Corpus } from '../../src/memory/corpus';
import { textOf } from '../../src/memory/passages';
import { documentOf } from '../fixtures';

const corpusOf = (files) => new Corpus(Object.entries(files).map(([file, source]) => documentOf(file, source)));

/** Anchors the first sentence of a.md that holds `words`, and gives where it stands in the changed files. */
function followed(source, words, changed) {
  const before = corpusOf({ 'a.md': source });
  const spot = spotsIn(before.passagesIn(before.documentAt('a.md'))).find(({ sentence }) =>
    textOf(sentence).includes(words),
  );
  const found = findAnchor(corpusOf(changed), anchorOf(spot));
  return found && `${found.passage.document.file} › ${found.passage.heading.at(-1)} › ${textOf(found.sentence)}`;
}

const SENTENCE = 'Backups are kept for 14 days in the second region.';
const PAGE = `# Backups\n\nThey run at night. ${SENTENCE}\n`;
const OPTIONS = '# cache\n\nDefault: true\n\n# trace\n\nDefault: true\n';
const TABLE = '# Flags\n\n| Flag | Default |\n|---|---|\n| fast | on |\n| safe | on |\n';

test.each([
  ['text is added above', PAGE, '14', { 'a.md': `# New\n\nA new part.\n\n${PAGE}` }, `a.md › Backups › ${SENTENCE}`],
  [
    'its value is edited',
    PAGE,
    '14',
    { 'a.md': PAGE.replace('14', '30') },
    `a.md › Backups › ${SENTENCE.replace('14', '30')}`,
  ],
  [
    'its heading is renamed',
    PAGE,
    '14',
    { 'a.md': PAGE.replace('# Backups', '# Copies') },
    `a.md › Copies › ${SENTENCE}`,
  ],
  ['it is wrapped anew', PAGE, '14', { 'a.md': PAGE.replace('14 ', '14\r\n') }, `a.md › Backups › ${SENTENCE}`],
  ['its file is renamed', PAGE, '14', { 'ops/b.md': PAGE }, `ops/b.md › Backups › ${SENTENCE}`],
  [
    'its file is renamed and edited',
    PAGE,
    '14',
    { 'b.md': PAGE.replace('14', '30') },
    `b.md › Backups › ${SENTENCE.replace('14', '30')}`,
  ],
  [
    'it moves to another file',
    PAGE,
    '14',
    { 'a.md': '# Backups\n\nNone.', 'b.md': `# Ops\n\n${SENTENCE}` },
    `b.md › Ops › ${SENTENCE}`,
  ],
  [
    'a default changes',
    OPTIONS,
    'Default',
    { 'a.md': OPTIONS.replace('true', '72000 ms') },
    'a.md › cache › Default: 72000 ms',
  ],
  ['a cell changes', TABLE, 'fast', { 'a.md': TABLE.replace('on', 'off') }, 'a.md › Flags › Flag: fast | Default: off'],
])('an anchor follows its sentence when %s', (_, source, words, changed, expected) => {
  expect(followed(source, words, changed)).toBe(expected);
});

test.each([
  ['its sentence is deleted', PAGE, '14', { 'a.md': PAGE.replace(SENTENCE, '') }],
  [
    'only another page has one like it',
    PAGE,
    '14',
    { 'a.md': '# Backups\n\nNone.', 'old.md': PAGE.replace('14', '7') },
  ],
  ['the same words stand under another option', OPTIONS, 'Default', { 'a.md': '# trace\n\nDefault: true\n' }],
  ['its row is deleted', TABLE, 'fast', { 'a.md': TABLE.replace('| fast | on |\n', '') }],
])('an anchor finds nothing when %s', (_, source, words, changed) => {
  expect(followed(source, words, changed)).toBeUndefined();
});
