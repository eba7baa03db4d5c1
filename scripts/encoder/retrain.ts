// npm run retrain -- --data DIR
// Remakes everything in model/: tunes and exports the encoder, then trains the network. A finished step is not repeated.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { packageRoot } from '../../src/runtime/package-root';
import { bundledModelFolder } from '../../src/storage/model-folder';
import { runPython } from './python';

const { data, work, out } = new Command('retrain')
  .requiredOption('--data <dir>', 'the folder that holds reading/ and workspaces/train/')
  .option('--work <dir>', 'where checkpoints are kept', join(packageRoot(), '.cache', 'retrain'))
  .option('--out <dir>', 'where the model is written', bundledModelFolder())
  .parse()
  .opts<Record<'data' | 'work' | 'out', string>>();

function step(name: string, run: () => void): void {
  const marker = join(work, `${name}.done`);
  if (existsSync(marker)) return;
  console.error(`Step: ${name}`);
  run();
  writeFileSync(marker, '');
}

function runNode(script: string, ...args: string[]): void {
  // Without npm's INIT_CWD the child stays in this folder, which the arguments are relative to.
  execFileSync(process.execPath, [join(packageRoot(), script), ...args], {
    stdio: 'inherit',
    env: { ...process.env, INIT_CWD: '' },
  });
}

function tune(checkpoint: string, settings: string, ...start: string[]): void {
  runPython(
    'scripts/encoder/tune.py',
    '--work',
    work,
    '--out',
    join(work, checkpoint),
    ...settings.split(' '),
    ...start,
  );
}

const encoder = join(work, 'encoder');
mkdirSync(work, { recursive: true });
step('vocabulary', () => {
  runPython('scripts/encoder/start.py', '--data', data, '--out', work);
});
step('pairs', () => {
  runNode('scripts/run.mjs', join(packageRoot(), 'scripts/encoder/export-pairs.ts'), '--data', data, '--out', work);
});
step('reading', () => {
  tune(
    'reading.pt',
    '--mix squad 62 nq 12 sentences 2 chinese 12 hotpotqa 3 workspaces 9 --million-pieces 2.6 --rate 1e-4 --floor 0.9',
  );
});
step('workspaces', () => {
  const mix = '--mix workspaces 46 squad 29 nq 9 chinese 10 hotpotqa 4 sentences 2';
  const length = '--million-pieces 5 --rate 8e-5 --floor 0.6 --seed 2';
  tune('workspaces.pt', `${mix} ${length}`, '--start', join(work, 'reading.pt'));
});
step('bridges', () => {
  const mix = '--mix workspaces 50 squad 22 nq 9 chinese 11 hotpotqa 6 sentences 2';
  tune('bridges.pt', `${mix} --million-pieces 7 --rate 6e-5 --seed 3`, '--start', join(work, 'workspaces.pt'));
});
step('final', () => {
  const mix = '--mix workspaces 58 squad 12 nq 14 chinese 10 hotpotqa 4 sentences 2';
  const length = '--million-pieces 3 --rate 5e-5 --teaching 0.8 --seed 4';
  tune('final.pt', `${mix} ${length}`, '--start', join(work, 'bridges.pt'));
});
step('export', () => {
  runPython('scripts/encoder/export.py', '--work', work, '--checkpoint', join(work, 'final.pt'), '--out', encoder);
});
runNode('dist/cli.js', 'train', '--data', data, '--encoder', encoder, '--cache', join(work, 'encodings'), '--out', out);
