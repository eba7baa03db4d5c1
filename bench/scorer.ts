import { execFileSync } from 'node:child_process';
import { Option } from 'commander';
import { z } from 'zod';

export type Figures = Record<string, number | null>;

export const dataOption = (): Option => new Option('--data <dir>').default('../shared/data');
export const scorerOption = (): Option =>
  new Option('--scorer <file>', 'the score.mjs that comes with the data').default('../shared/tools/score.mjs');

/** The scorer's fields, pooled over pairs of a question file and a result file. */
export function runScorer(scorer: string, pairs: [questions: string, results: string][]): Figures {
  const printed = execFileSync(process.execPath, [scorer, '--json', ...pairs.flat()], { encoding: 'utf8' });
  return z.record(z.string(), z.number().nullable()).parse(JSON.parse(printed));
}
