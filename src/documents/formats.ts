import type { Block } from './block';
import { readMarkdown } from './markdown/reader';
import { readPlainText } from './plain-text';
import { readRst } from './rst/reader';

type Reader = (source: string) => Block[];

const READERS = new Map<string, Reader>([
  ['.md', readMarkdown],
  ['.markdown', readMarkdown],
  ['.rst', readRst],
  ['.txt', readPlainText],
]);

export function isDocument(fileName: string): boolean {
  return readerFor(fileName) !== undefined;
}

/** The blocks of a document in source order, with offsets into `source` as given. Other files have none. */
export function readBlocks(fileName: string, source: string): Block[] {
  return readerFor(fileName)?.(source) ?? [];
}

function readerFor(fileName: string): Reader | undefined {
  return READERS.get(fileName.slice(fileName.lastIndexOf('.')).toLowerCase());
}
