import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { packageRoot } from '../src/runtime/package-root';
import { findProgram } from './find-program';

const SAMPLE_QUESTION = 'where is the cache folder on macOS';
const root = packageRoot();
const docs = join(root, 'docs');

function askInTerminal(args: string[]): void {
  const { status } = spawnSync(process.execPath, [join(root, 'dist', 'cli.js'), 'ask', ...args], { stdio: 'inherit' });
  process.exitCode = status ?? 1;
}

function openEditor(): boolean {
  const code = findProgram('code');
  if (!code) return false;
  const args = ['--new-window', `--extensionDevelopmentPath=${root}`, docs];
  // On Windows `code` is a batch file, which only a shell can run.
  const { status } =
    process.platform === 'win32'
      ? spawnSync([code, ...args].map((word) => `"${word}"`).join(' '), { stdio: 'inherit', shell: true })
      : spawnSync(code, args, { stdio: 'inherit' });
  return status === 0;
}

const given = process.argv.slice(2);
if (given.length > 0) {
  askInTerminal(given);
} else if (openEditor()) {
  console.error(`In the new window, run "Ask Documents" from the command palette. Try: ${SAMPLE_QUESTION}`);
} else {
  console.error(`VS Code's \`code\` command is not available, so here is a question for docs/: ${SAMPLE_QUESTION}`);
  console.error('Ask your own with: npm start -- FOLDER "QUESTION"\n');
  askInTerminal([docs, SAMPLE_QUESTION]);
}
