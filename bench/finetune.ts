// npm run -s bench:finetune -- --data DIR
// What fine-tuning and corrections do to hit1, against the bundled model on the same questions.
import { basename, join } from 'node:path';
import { Command } from 'commander';
import { z } from 'zod';
import { loadReader } from '../src/answer/reader';
import { packageRoot } from '../src/runtime/package-root';
import { useTensorFlow } from '../src/runtime/tensorflow';
import { bundledModelFolder, readEncoderFiles } from '../src/storage/model-folder';
import { startCachedEncoder } from '../src/training/encoding-cache';
import { readJsonLines } from '../src/training/question-file';
import { listSets } from '../src/training/workspace-sets';
import { measureCost } from './finetune/cost';
import { compare } from './finetune/paired';
import { runCases, type Trial } from './finetune/cases';
import { runBenchmark } from './run-benchmark';

interface Options {
  data: string;
  sets: string;
  only?: string[];
  seeds: string;
  cache: string;
  cost?: string;
}

async function measure({ data, sets, only, seeds, cache, cost }: Options): Promise<void> {
  const chosen = (await listSets(join(data, sets))).filter(
    (set) => only?.includes(basename(set)) ?? !set.endsWith('-zh'),
  );
  const costs = await measureCost(chosen.filter((set) => !cost || basename(set) === cost).slice(0, 1));
  await useTensorFlow('training');
  const encoder = await startCachedEncoder(await readEncoderFiles(bundledModelFolder()), cache);
  const base = { ...(await loadReader(bundledModelFolder())), encoder };
  const lines = await readJsonLines(
    join(packageRoot(), 'bench', 'finetune', 'rewordings.jsonl'),
    z.object({ id: z.string(), question: z.string() }),
  );
  const rewordings = new Map(lines.map(({ id, question }) => [id, question]));

  const [trials, adopted]: [Trial[], boolean[]] = [[], []];
  for (const set of chosen) {
    for (let seed = 1; seed <= Number(seeds); seed++) {
      console.error(`${basename(set)}, seed ${seed}`);
      const run = await runCases(set, base, rewordings, seed);
      trials.push(...run.trials);
      adopted.push(...run.adopted);
    }
  }
  const names = [...new Set(trials.map(({ name }) => name))];
  const cases = Object.fromEntries(names.map((name) => [name, compare(trials.filter((trial) => trial.name === name))]));
  console.log(JSON.stringify({ cases, adopted: `${adopted.filter(Boolean).length} of ${adopted.length}`, costs }));
}

await runBenchmark(
  new Command('bench:finetune')
    .requiredOption('--data <dir>')
    .option('--sets <path>', 'the folder of sets, within the data', 'workspaces/test')
    .option('--only <names...>', 'only these sets (default: the English ones)')
    .option('--seeds <n>', 'how many seeds', '3')
    .option('--cost <name>', 'the set on which the command line is timed and reset (default: the first)')
    .option(
      '--cache <dir>',
      "keeps the encoder's outputs, which the seeds share",
      join(packageRoot(), '.cache', 'finetune'),
    )
    .action(measure),
);
