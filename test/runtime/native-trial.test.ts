import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { survivesLoading } from '../../src/runtime/native-trial';
import { CLI, newUser, preloading } from '../cli/askdocs';
import { folderWith, writeFiles } from '../fixtures';
import { expectAnswer, hasNativeBuild } from '../release/installed';

const CRASH = "process.platform === 'win32' ? process.exit(0xc000001d | 0) : process.kill(process.pid, 'SIGILL');";
const noteIn = (log) => `require('node:fs').appendFileSync(${JSON.stringify(log)}, 'x');`;
const newLog = () => join(folderWith({ log: '' }), 'log');

afterEach(() => vi.unstubAllEnvs());

describe('the trial of a native library', () => {
  test.each([
    ['loads', '', true, 1],
    ['kills its process', CRASH, false, 1],
    ['throws, which the caller can catch', 'throw new Error()', true, 2],
  ])('one that %s', (_, code, survives, trials) => {
    for (const [name, value] of Object.entries(newUser())) vi.stubEnv(name, value);
    const log = newLog();
    const folder = folderWith({ 'library.cjs': noteIn(log) + code });
    const tryIt = () => survivesLoading(join(folder, 'library.cjs'));
    expect([tryIt(), tryIt(), readFileSync(log).length]).toEqual([survives, survives, trials]);

    writeFiles(folder, { 'library.cjs': '// A newer version' });
    expect(tryIt()).toBe(true);
  });

  test.runIf(hasNativeBuild)('askdocs answers on wasm where loading kills, and tries only once', () => {
    const log = newLog();
    const crashing = preloading(`import { createRequire } from 'node:module';
      const require = createRequire(import.meta.url);
      process.dlopen = () => { ${noteIn(log)} ${CRASH} };`);
    const env = { ...newUser(), ...crashing };
    expectAnswer(CLI, 'wasm', env);
    expectAnswer(CLI, 'wasm', env);
    expect(readFileSync(log, 'utf8')).toBe('x');
  });
});
