import { readdirSync, renameSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { textOf } from '../../src/memory/passages';
import { Workspace } from '../../src/workspace/workspace';
import { folderWith, writeFiles } from '../fixtures';

async function open(folder, store = folderWith()) {
  const workspace = new Workspace([folder], { store });
  return { workspace, report: await workspace.refresh() };
}

const found = ({ corpus }, question) =>
  corpus
    .hash(question, 20)
    .map(({ passage, score }) => [passage.document.file, passage.sentences.map(textOf).join(' '), score]);

test('nested and negated .gitignore files, node_modules and virtual environments are honoured', async () => {
  const names = [
    'a.md',
    'draft.md',
    'build/b.md',
    'sub/draft.md',
    'sub/secret.txt',
    'node_modules/c.md',
    'env/d.txt',
    '.github/e.md',
  ];
  const folder = folderWith({
    ...Object.fromEntries(names.map((name) => [name, `Note on ${name}`])),
    '.gitignore': '\ufeffdraft.md\r\nbuild/\r\n',
    'sub/.gitignore': '!draft.md\n/secret.txt',
    'env/pyvenv.cfg': '',
  });
  const { workspace } = await open(folder);
  expect(
    found(workspace, 'note')
      .map(([file]) => file)
      .sort(),
  ).toEqual(['.github/e.md', 'a.md', 'sub/draft.md']);
});

test.runIf(process.platform === 'linux')('files that git keeps are kept', async () => {
  const folder = folderWith({
    ...Object.fromEntries(
      ['INSTALL.md', 'dist/a.md', 'p[1]/dist/b.md', 'p[1]/dist/install.md'].map((name) => [name, `Note on ${name}`]),
    ),
    '.gitignore': 'dist/\ninstall*',
    'p[1]/.gitignore': '!dist/',
  });
  expect(
    found((await open(folder)).workspace, 'note')
      .map(([file]) => file)
      .sort(),
  ).toEqual(['INSTALL.md', 'p[1]/dist/b.md']);
});

test('a file that cannot be read is listed with the cause, and the rest is indexed', async () => {
  const outside = folderWith({ 'private.md': 'Private note.' });
  const folder = folderWith({
    'good.md': 'A note.',
    'binary.txt': Buffer.from([1, 0, 2]),
    'latin.txt': Buffer.from('café', 'latin1'),
    'huge.md': '',
  });
  truncateSync(join(folder, 'huge.md'), 21 * 2 ** 20);
  symlinkSync(join(outside, 'private.md'), join(folder, 'link.md'));
  symlinkSync(folder, join(folder, 'loop'));
  const { report } = await open(folder);
  expect(report.files).toBe(1);
  expect(Object.fromEntries(report.skipped.map(({ file, reason }) => [file, reason]))).toEqual({
    'binary.txt': expect.stringContaining('binary'),
    'latin.txt': expect.stringContaining('Save it as UTF-8'),
    'huge.md': expect.stringContaining('larger than 20 MB'),
    'link.md': expect.stringContaining('leaves the folder'),
  });
});

test('after edits, renames and deletions the index equals a rebuild', async () => {
  const folder = folderWith({
    'a.md': 'Note one.',
    'old/b.md': 'Note two.',
    'c.md': 'Note three.',
    'd.md': 'Note four.',
  });
  const { workspace } = await open(folder);
  writeFiles(folder, { 'a.md': 'Note one, edited.', 'e.md': 'Note five.' });
  renameSync(join(folder, 'old'), join(folder, 'new'));
  rmSync(join(folder, 'c.md'));
  expect(await workspace.refresh()).toMatchObject({ files: 4, parsed: 4 + 3 });
  expect(found(workspace, 'note')).toEqual(found((await open(folder)).workspace, 'note'));
});

test('a restart parses nothing, unless the stored index is damaged', async () => {
  const [folder, store] = [folderWith({ 'a.md': 'One. Two.', 'b.rst': 'Three.' }), folderWith()];
  expect((await open(folder, store)).report).toEqual({ files: 2, parsed: 2, memories: 3, skipped: [] });
  expect((await open(folder, store)).report).toEqual({ files: 2, parsed: 0, memories: 3, skipped: [] });
  truncateSync(join(store, 'index', readdirSync(join(store, 'index'))[0], 'manifest.json'), 10);
  expect((await open(folder, store)).report).toEqual({ files: 2, parsed: 2, memories: 3, skipped: [] });
});

test('a store that cannot be written gives a warning, and the index still works', async () => {
  const warnings = [];
  const store = join(folderWith({ file: '' }), 'file');
  const workspace = new Workspace([folderWith({ 'a.md': 'A note.' })], {
    store,
    warn: (message) => warnings.push(message),
  });
  expect((await workspace.refresh()).files).toBe(1);
  expect(warnings).toEqual([expect.stringContaining('could not be saved')]);
});
