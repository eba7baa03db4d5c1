import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { findLineStarts, type Document } from '../documents/document';
import { readBlocks } from '../documents/formats';
import { messageOf } from '../protocol/user-error';
import type { Found } from './scan';

const MAX_MEGABYTES = 20;

/** A file's document, or why it has none. */
export type Reading = { document: Document } | { reason: string };

/** Throws a TypeError for bytes that are not UTF-8, or UTF-16 with its mark. */
export const decode = (bytes: Uint8Array): string =>
  new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);

export async function readDocument(root: string, { file, size }: Pick<Found, 'file' | 'size'>): Promise<Reading> {
  if (size > MAX_MEGABYTES * 2 ** 20) return { reason: `It is larger than ${MAX_MEGABYTES} MB. Split it.` };
  return readFile(join(root, file)).then(
    (bytes) => readContents(file, bytes),
    (error: unknown) => ({ reason: `It cannot be read: ${messageOf(error)}` }),
  );
}

/** Reads a file's bytes, or the unsaved text of its editor. It never rejects. */
export function readContents(file: string, contents: Uint8Array | string): Promise<Reading> {
  return Promise.resolve(parse(file, contents));
}

function parse(file: string, contents: Uint8Array | string): Reading {
  let source: string;
  try {
    source = typeof contents === 'string' ? contents : decode(contents);
  } catch {
    return { reason: 'Its text is not valid UTF-8 or UTF-16. Save it as UTF-8.' };
  }
  if (source.includes('\0'))
    return { reason: 'It is binary, or UTF-16 without its mark. If it is text, save it as UTF-8.' };
  try {
    return { document: { file, blocks: readBlocks(file, source), lineStarts: findLineStarts(source) } };
  } catch (error) {
    return { reason: `It cannot be parsed: ${messageOf(error)}` };
  }
}
