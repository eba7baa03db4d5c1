import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../src/runtime/package-root';

const folder = join(packageRoot(), 'scripts', 'encoder');
const environment = join(packageRoot(), '.cache', 'encoder-python');
const python = join(environment, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');

/** Output goes to standard error, as a benchmark's standard output is its result. */
function run(program: string, ...args: string[]): void {
  // Without these limits glibc returns each step's buffers to the system, and tuning spends its time on page faults.
  const env = {
    ...process.env,
    PYTHONPATH: folder,
    MALLOC_TRIM_THRESHOLD_: '4000000000',
    MALLOC_MMAP_THRESHOLD_: '4000000000',
  };
  execFileSync(program, args, { stdio: ['ignore', 2, 2], env });
}

/** Runs a Python script of this package, installing PyTorch and the rest under `.cache` the first time. */
export function runPython(script: string, ...args: string[]): void {
  const installed = join(environment, 'installed');
  if (!existsSync(installed)) {
    run(process.platform === 'win32' ? 'python' : 'python3', '-m', 'venv', environment);
    run(python, '-m', 'pip', 'install', '--quiet', '--requirement', join(folder, 'requirements.txt'));
    writeFileSync(installed, '');
  }
  run(python, join(packageRoot(), script), ...args);
}
