import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import ignore, { type Ignore } from 'ignore';

const TOOL_FOLDERS = new Set(['.git', '.hg', '.svn', 'node_modules']);

/** Whether a path (relative, with forward slashes) is left out. It is asked only about paths whose folder is kept. */
export type IgnoreRule = (path: string, isFolder: boolean) => boolean;

function patternsIn(folder: string): Ignore | undefined {
  try {
    return ignore({ ignorecase: process.platform !== 'linux' }).add(
      legacyHookDecode(readFileSync(join(folder, '.gitignore'))),
    );
  } catch {
    // As for git, a list that is absent or unreadable excludes nothing.
    return undefined;
  }
}

/** The one rule of scan and watcher. It reads each `.gitignore` once, so make a new rule when one changes. */
export function ignoreRuleFor(root: string): IgnoreRule {
  const patterns = new Map<string, Ignore | undefined>();
  return (path, isFolder) => {
    if (isFolder && (TOOL_FOLDERS.has(posix.basename(path)) || existsSync(join(root, path, 'pyvenv.cfg')))) return true;
    // The nearest .gitignore that names the path decides.
    let kept = false;
    for (let folder = path; folder !== '.';) {
      folder = posix.dirname(folder);
      if (!patterns.has(folder)) patterns.set(folder, patternsIn(join(root, folder)));
      const inside = (folder === '.' ? path : path.slice(folder.length + 1)) + (isFolder ? '/' : '');
      const verdict = ignore.isPathValid(inside) ? patterns.get(folder)?.test(inside) : undefined;
      if (verdict?.ignored && !kept) return true;
      // An overruled list would still exclude the folder's files through their parent, so it is told.
      if (verdict?.ignored && isFolder) patterns.get(folder)?.add(`!/${inside.replace(/[\\*?[\]]/g, '\\$&')}`);
      kept ||= verdict?.unignored ?? false;
    }
    return false;
  };
}
