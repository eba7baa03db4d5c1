import fs, { readdirSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { textOf } from '../../src/memory/passages';
import { SegmentFile } from '../../src/storage/segment-file';
import { Workspace } from '../../src/workspace/workspace';
import { folderWith } from '../fixtures';

export const notes = (...names) => Object.fromEntries(names.map((name) => [name, `Note on ${name}`]));

export const numbered = (count, fileOf) => Object.fromEntries(Array.from({ length: count }, (_, i) => fileOf(i)));

/** A window on a folder, with a store of its own unless it is given one. */
export function start(folder, { store = folderWith(), ...options } = {}) {
  const warnings = [];
  const workspace = new Workspace([folder], { store, warn: (message) => warnings.push(message), ...options });
  onTestFinished(() => workspace.close());
  return { workspace, store, warnings };
}

export async function open(folder, options) {
  const window = start(folder, options);
  return { ...window, report: await window.workspace.report() };
}

/** Waits until the watcher has started and its own rescan is over, so that only its events tell of later changes. */
export async function openWatching(folder, options) {
  const window = start(folder, { ...options, watch: true });
  await watcherStarted(window.workspace);
  return window;
}

export async function watcherStarted(workspace) {
  await eventually(() => [...workspace.watchers.values()].every(({ seesAll }) => seesAll)).toBe(true);
  await workspace.report();
}

export const eventually = (look) => expect.poll(look, { timeout: 120_000, interval: 25 });

export const filesIn = ({ corpus }) => corpus.files().map(({ file }) => file);

const textIn = ({ sentences }) => sentences.map(textOf).join(' ');

/** Each file's text. */
export function textsIn({ corpus }) {
  const textAt = (file) => corpus.passagesIn(corpus.documentAt(file)).map(textIn).join(' ');
  return Object.fromEntries(corpus.files().map(({ file }) => [file, textAt(file)]));
}

export const found = (corpus, question) =>
  corpus.hash(question, 20).map(({ passage, score }) => [passage.document.file, textIn(passage), score]);

export const storeFiles = (store) =>
  readdirSync(store, { recursive: true, withFileTypes: true }).flatMap((entry) =>
    entry.isFile() ? join(entry.parentPath, entry.name) : [],
  );

/** The documents in every segment on disk, whether or not the manifest lists it. */
export const storedDocuments = (store) =>
  storeFiles(store)
    .filter((path) => path.endsWith('.segment'))
    .flatMap((path) => {
      const [{ documents }, file] = SegmentFile.read(dirname(path), basename(path));
      file.close();
      return documents.map((document) => document.file);
    })
    .sort();

/** Spies on a function of `node:fs` until the test ends, in libraries too. `stand` gets the real one first. */
export function spyOnDisk(name, stand = (real, ...args) => real(...args)) {
  const real = fs[name];
  const spy = vi.spyOn(fs, name).mockImplementation((...args) => stand(real, ...args));
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  return spy;
}

export const failure = (code) => Object.assign(new Error(code), { code });
