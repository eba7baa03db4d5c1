import { fit, type Learner, type Watch } from '../../src/training/fit';

export interface Run {
  /** The folder that holds `paper/`. */
  data: string;
  seed: number;
  epochs?: number;
  watch: Watch;
}

export type Task = (run: Run) => Promise<Record<string, number>>;

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Leaves the learner with the weights of the epoch that did best on dev. */
export async function trainOn<Example, Saved>(
  learner: Learner<Example, Saved>,
  { seed, watch }: Run,
  epochs: number,
): Promise<Record<'dev' | 'devUntrained' | 'epochs' | 'trainedOn' | 'trainingCpuSeconds', number>> {
  const started = cpuSeconds();
  const { before, after, epochs: run } = await fit(learner, { epochs, seed }, watch);
  const trainingCpuSeconds = Math.round(cpuSeconds() - started);
  return { dev: after, devUntrained: before, epochs: run, trainedOn: learner.examples.length, trainingCpuSeconds };
}
