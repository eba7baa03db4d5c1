// Trains the network from scratch on one of the paper's tasks, and prints the test figure.
import { Argument, Command } from 'commander';
import { wholeNumber } from '../src/cli/arguments';
import { showTraining } from '../src/cli/train-progress';
import { useTensorFlow } from '../src/runtime/tensorflow';
import { MOVIE_TASKS } from './paper/movie-tasks';
import type { Task } from './paper/task';
import { wikiQa } from './paper/wiki-qa';
import { runBenchmark } from './run-benchmark';

const TASKS: Record<string, Task> = { ...MOVIE_TASKS, wikiqa: wikiQa };

const command = new Command('bench:paper')
  .addArgument(new Argument('<task>').choices(Object.keys(TASKS)))
  .requiredOption('--data <dir>', 'the folder that holds paper/')
  .option('--seed <n>', 'the seed of the starting weights and of the order of examples', wholeNumber, 1)
  .option('--epochs <n>', "the most passes over the questions (default: the task's own)", wholeNumber)
  .action(async (task: string, options: { data: string; seed: number; epochs?: number }) => {
    const backend = await useTensorFlow('training');
    const figures = await TASKS[task]?.({ ...options, watch: showTraining() });
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    const cost = {
      cpuSeconds: Math.round((userCPUTime + systemCPUTime) / 1e6),
      peakMegabytes: Math.round(maxRSS / 1024),
    };
    console.log(JSON.stringify({ ...figures, backend, ...cost }));
  });

await runBenchmark(command);
