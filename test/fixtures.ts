import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { findLineStarts } from '../src/documents/document';
import { readBlocks } from '../src/documents/formats';

export const documentOf = (file, source) => ({
  file,
  blocks: readBlocks(file, source),
  lineStarts: findLineStarts(source),
});

export function writeFiles(folder, files) {
  for (const [file, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), contents);
  }
}

/** A folder that holds these files until the test ends. */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'askdocs test #')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}
