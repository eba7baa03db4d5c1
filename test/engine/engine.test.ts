import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Engine } from '../../src/engine/engine';
import { folderWith, writeFiles } from '../fixtures';

const page = (port) => `# Server\n\nThe server listens on port ${port} by default.\n`;

async function open(...folders) {
  const engine = await Engine.open(folders, { store: folderWith(), watch: true });
  onTestFinished(() => engine.close());
  return engine;
}

const eventually = (engine) =>
  expect.poll(async () => (await engine.ask('default port')).answers.map(({ text }) => text), { timeout: 20_000 });

test('saving, adding and deleting files changes the next answer', async () => {
  const folder = folderWith({ 'a.md': page(8080), 'other.md': 'Lunch starts at noon.' });
  const engine = await open(folder);
  await eventually(engine).toEqual(['8080']);
  writeFiles(folder, { 'a.md': page(9090) });
  await eventually(engine).toEqual(['9090']);
  rmSync(join(folder, 'a.md'));
  await eventually(engine).toEqual([]);
  writeFiles(folder, { 'new/b.md': page(7070) });
  await eventually(engine).toEqual(['7070']);
}, 90_000);

test('a folder that .gitignore stops excluding is indexed and watched', async () => {
  const folder = folderWith({ '.gitignore': 'docs/', 'docs/a.md': page(8080), 'other.md': 'Lunch starts at noon.' });
  const engine = await open(folder);
  await eventually(engine).toEqual([]);
  writeFiles(folder, { '.gitignore': '' });
  await eventually(engine).toEqual(['8080']);
  writeFiles(folder, { 'docs/a.md': page(9090) });
  await eventually(engine).toEqual(['9090']);
}, 90_000);

test('files of one name in two folders are told apart', async () => {
  const engine = await open(folderWith({ 'README.md': page(8080) }), folderWith({ 'README.md': page(9090) }));
  const { answers } = await engine.ask('default port');
  expect(Object.fromEntries(answers.map(({ text, evidence }) => [text, evidence.root]))).toEqual({ 8080: 0, 9090: 1 });
}, 30_000);
