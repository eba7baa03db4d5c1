import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { packageRoot } from '../../src/runtime/package-root';
import { withDocuments } from '../../src/training/workspace-sets';

/** Runs the built command line in a scratch store: what a fine-tuning costs, and whether a reset undoes it exactly. */
export async function measureCost([set]: string[]): Promise<object | undefined> {
  if (!set) return undefined;
  const store = mkdtempSync(join(tmpdir(), 'askdocs-'));
  const [questions, peak, probe] = [join(set, 'questions.jsonl'), join(store, 'peak'), join(store, 'probe.cjs')];
  const writePeak = `require('fs').writeFileSync(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS))`;
  writeFileSync(probe, `process.on('exit', () => ${writePeak});`);
  try {
    return await withDocuments(set, (folder) => {
      const run = (command: string, ...more: string[]): string =>
        execFileSync(
          process.execPath,
          ['--require', probe, join(packageRoot(), 'dist', 'cli.js'), command, folder, '--store', store, ...more],
          { encoding: 'utf8', maxBuffer: Infinity },
        );
      const answers = (): string => run('ask', '--batch', questions).replace(/"ms":\d+/g, '');
      const bundled = answers();
      const started = performance.now();
      run('finetune', '--examples', questions);
      const seconds = Math.round((performance.now() - started) / 1000);
      const peakMegabytes = Math.round(Number(readFileSync(peak, 'utf8')) / 1024);
      const changed = answers() !== bundled;
      run('finetune', '--reset');
      return Promise.resolve({
        set: basename(set),
        seconds,
        peakMegabytes,
        resetIsExact: changed && answers() === bundled,
      });
    });
  } finally {
    rmSync(store, { recursive: true, force: true });
  }
}
