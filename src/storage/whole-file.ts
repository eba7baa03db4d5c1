import { randomUUID } from 'node:crypto';
import { rename, rm, writeFile } from 'node:fs/promises';

/**
 * Replaces a file with all of `data`, or leaves it as it was. This is for what has no other copy: on a nearly full
 * disk, write-file-atomic takes a short write for a whole one.
 */
export async function writeWhole(path: string, data: string | Uint8Array, mode?: number): Promise<void> {
  const draft = `${path}.${randomUUID().slice(0, 8)}`;
  try {
    await writeFile(draft, data, { mode, flush: true });
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
