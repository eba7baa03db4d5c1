import { lstatSync, readdirSync, realpathSync, statSync, type Dirent, type Stats } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, posix, relative, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { isDocument } from '../documents/formats';
import { messageOf, UsageError } from '../protocol/user-error';
import { ignoreRuleFor, type Rules } from './ignore-rule';

export interface Found {
  /** Relative to the folder, with forward slashes. */
  file: string;
  size: number;
  /** When it last changed, in milliseconds since 1970. */
  changed: number;
  /** Changes whenever the file does. */
  stamp: string;
}

export interface Scan {
  /** The files and folders that were looked at. Under them, whatever is not listed is gone. */
  covered: string[];
  found: Found[];
  skipped: { file: string; reason: string }[];
  /** The links that are named like documents. Their targets can change with no event under their own names. */
  links: string[];
}

/** The real path of a folder that the user named. */
export async function resolveFolder(folder: string): Promise<string> {
  const stats = await stat(folder).catch(() => undefined);
  if (!stats) throw new UsageError(`The folder "${folder}" does not exist. Check the path.`);
  if (!stats.isDirectory()) throw new UsageError(`"${folder}" is a file. Name the folder that holds your documents.`);
  return realpath(folder);
}

/** A path, then each folder above it, up to '.'. */
export function lineageOf(path: string): string[] {
  const lineage = [];
  for (let end = path === '.' ? 0 : path.length; end > 0; end = path.lastIndexOf('/', end - 1))
    lineage.push(path.slice(0, end));
  return [...lineage, '.'];
}

function holds(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** Whether a path leads through no link, and is spelled in the letter case that it has on disk. */
const isPlain = (root: string, path: string): boolean => realpathSync.native(join(root, path)) === join(root, path);

const isMissing = (error: unknown): boolean =>
  ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');

/** Why a file is listed in its folder and yet not there. Undefined if it is simply gone. */
function whyMissing(root: string, file: string): string | undefined {
  if (file.includes('\ufffd')) return 'Its name is not valid UTF-8. Rename it.';
  try {
    const isBroken = isDocument(file) && lstatSync(join(root, file)).isSymbolicLink();
    return isBroken ? 'It is a link to a file that does not exist.' : undefined;
  } catch {
    return undefined;
  }
}

/** Whether to read a link, and if not, any reason to tell the user. No folder is entered through two links, so scans end. */
export function judgeLink(root: string, link: string, { followLinks }: Rules): { follow: boolean; reason?: string } {
  const target = realpathSync.native(join(root, link));
  const isFolder = statSync(target).isDirectory();
  if (!isFolder && !isDocument(link)) return { follow: false };
  if (holds(root, target)) return { follow: !isFolder };
  if (!followLinks) return { follow: false, reason: 'It is a link that leaves the folder.' };
  if (isFolder && holds(target, root)) return { follow: false, reason: 'It is a link to a folder above its own.' };
  if (isFolder && !isPlain(root, posix.dirname(link)))
    return { follow: false, reason: 'It is a link to a folder, inside a linked folder.' };
  return { follow: true };
}

/** Where to look after an event at a path: there, unless only a listing of its folder can tell what it is. */
function startFor(root: string, path: string): string {
  try {
    const isLink = lstatSync(join(root, path)).isSymbolicLink();
    if (path === '.' || isPlain(root, isLink ? posix.dirname(path) : path)) return path;
  } catch (error) {
    // A name that is not UTF-8 arrives mangled, so it is missing whether or not its file is.
    if (path === '.' || (isMissing(error) && !path.includes('\ufffd'))) return path;
  }
  return startFor(root, posix.dirname(path));
}

/** Lists the documents at or under some paths in a folder. `root` is a real path. */
export async function scan(root: string, rules: Rules = {}, paths = ['.']): Promise<Scan> {
  const isIgnored = ignoreRuleFor(root, rules);
  const starts = new Set(paths.map((path) => startFor(root, path)));
  const covered = [...starts].filter((path) => lineageOf(path).filter((above) => starts.has(above)).length === 1);
  const result: Scan = { covered, found: [], skipped: [], links: [] };

  /** Returns whether it is a folder to enter. Calls that wait for the disk are several times faster than promises. */
  function visit(file: string, kind: Dirent | Stats = lstatSync(join(root, file))): boolean {
    if (kind.isFile() && !isDocument(file)) return false;
    if (isIgnored(file, kind.isDirectory())) return false;
    if (kind.isDirectory()) return true;
    if (kind.isSymbolicLink()) {
      if (isDocument(file)) result.links.push(file);
      const { follow, reason } = judgeLink(root, file, rules);
      if (reason) result.skipped.push({ file, reason });
      if (!follow) return false;
    }
    const stats = statSync(join(root, file));
    const { size, mtimeMs, ctimeMs, ino } = stats;
    if (stats.isFile())
      result.found.push({ file, size, changed: ctimeMs, stamp: [size, mtimeMs, ctimeMs, ino].join() });
    return stats.isDirectory() && !isIgnored(file, true);
  }

  async function walk(file: string, kind?: Dirent): Promise<void> {
    try {
      if (!visit(file, kind)) return;
      await setImmediate();
      for (const entry of readdirSync(join(root, file), { withFileTypes: true }))
        await walk(posix.join(file, entry.name), entry);
    } catch (error) {
      const reason = isMissing(error) ? whyMissing(root, file) : `It cannot be read: ${messageOf(error)}`;
      if (reason) result.skipped.push({ file, reason });
    }
  }

  for (const path of covered) await walk(path);
  return result;
}
