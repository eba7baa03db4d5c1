import { readdir, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, posix, relative, sep } from 'node:path';
import { isDocument } from '../documents/formats';
import type { IndexReport } from '../protocol/result';
import { messageOf, UsageError } from '../protocol/user-error';
import { ignoreRuleFor } from './ignore-rule';

export interface Found {
  /** Relative to the folder, with forward slashes. */
  file: string;
  size: number;
  /** Changes whenever the file does. */
  stamp: string;
}

export interface Scan {
  found: Found[];
  skipped: IndexReport['skipped'];
}

/** The real path of a folder that the user named. */
export async function resolveFolder(folder: string): Promise<string> {
  const stats = await stat(folder).catch(() => undefined);
  if (!stats) throw new UsageError(`The folder "${folder}" does not exist. Check the path.`);
  if (!stats.isDirectory()) throw new UsageError(`"${folder}" is a file. Name the folder that holds your documents.`);
  return realpath(folder);
}

/** Lists the documents under a folder's real path. Links to folders are not followed, so the scan always ends. */
export async function scan(root: string): Promise<Scan> {
  const isIgnored = ignoreRuleFor(root);
  const result: Scan = { found: [], skipped: [] };
  const attempt = (file: string, step: Promise<void>): Promise<void> =>
    step.catch((error: unknown) => {
      const vanished = (error as NodeJS.ErrnoException).code === 'ENOENT';
      if (!vanished) result.skipped.push({ file, reason: `It cannot be read: ${messageOf(error)}` });
    });

  async function visitFile(file: string): Promise<void> {
    const stats = await stat(join(root, file));
    const stamp = [stats.size, stats.mtimeMs, stats.ctimeMs].join(' ');
    if (stats.isFile()) result.found.push({ file, size: stats.size, stamp });
  }

  async function visitLink(file: string): Promise<void> {
    const target = relative(root, await realpath(join(root, file)));
    const leaves = target.split(sep)[0] === '..' || isAbsolute(target);
    if (!isDocument(file) && !(await stat(join(root, file))).isDirectory()) return;
    if (leaves) result.skipped.push({ file, reason: 'It is a link that leaves the folder.' });
    else await visitFile(file);
  }

  async function visitFolder(folder: string): Promise<void> {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
      const path = posix.join(folder, entry.name);
      if (entry.isFile() && !isDocument(path)) continue;
      if (isIgnored(path, entry.isDirectory())) continue;
      await attempt(path, (entry.isDirectory() ? visitFolder : entry.isFile() ? visitFile : visitLink)(path));
    }
  }

  await attempt('.', visitFolder('.'));
  return result;
}
