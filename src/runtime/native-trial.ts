import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import { resolveModule } from './vendor';

const CRASH_SIGNALS = ['SIGILL', 'SIGSEGV', 'SIGBUS', 'SIGABRT', 'SIGTRAP'];
/** Windows reports a crash as an exit status from here up. */
const WINDOWS_CRASH = 0xc0000000;
const TRIAL_MS = 30_000;

/**
 * A native library can kill the process that loads it, as on a processor without AVX, and nothing catches that. So a
 * process of its own tries first. The outcome is kept, as an empty file's name, until a file beside the module changes.
 */
export function survivesLoading(nameOrPath: string): boolean {
  const module = resolveModule(nameOrPath);
  const record = join(envPaths('ask-documents', { suffix: '' }).cache, 'native', fingerprint(dirname(module)));
  if (existsSync(`${record}.crashes`)) return false;
  if (existsSync(`${record}.loads`)) return true;

  const trial = ['--eval', 'require(process.argv[1])', module];
  const { status, signal } = spawnSync(process.execPath, trial, { stdio: 'ignore', timeout: TRIAL_MS });
  const crashed = CRASH_SIGNALS.includes(signal ?? '') || (status ?? 0) >= WINDOWS_CRASH;
  // Any other failure, such as a missing system library, is one that the caller can catch, and may soon be mended.
  if (crashed || status === 0) remember(`${record}.${crashed ? 'crashes' : 'loads'}`);
  return !crashed;
}

function fingerprint(folder: string): string {
  const files = readdirSync(folder).map((name) => {
    const { size, ctimeMs } = statSync(join(folder, name));
    return [name, size, ctimeMs];
  });
  return createHash('sha256')
    .update(JSON.stringify([folder, files]))
    .digest('hex');
}

function remember(path: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, '');
  } catch {
    // Without a cache folder, each start makes the trial again.
  }
}
