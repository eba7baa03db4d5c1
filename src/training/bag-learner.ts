import * as tf from '@tensorflow/tfjs-core';
import { bagEpisodes, candidatesIn, hashBag, type Asked } from '../answer/bag-episode';
import type { Knowledge } from '../answer/bag-knowledge';
import type { BagModel, BagWeights } from '../answer/bag-model';
import { nameOf } from '../memory/entities';
import type { Bag } from '../network/bag-features';
import { crossEntropy, forward, type Output } from '../network/memory-network';
import type { LabelledQuestion } from './collection';
import { percent } from './evaluation';
import type { Learner } from './fit';
import { seeded } from './random';

export interface BagExample extends Asked {
  /** The names of the right answers. */
  answers: string[];
}

const BATCH = 64;
const RATE = 1.5;
const CAUTION = 30;
/** R multiplies everything after it, so it is moved far more slowly than the embeddings: by this length a step. */
const R_RATE = 0.01;

export const bagExamples = (model: BagModel, knowledge: Knowledge, questions: LabelledQuestion[]): BagExample[] =>
  questions.map(({ question, answers }) => ({ ...hashBag(model, knowledge, question), answers: answers.map(nameOf) }));

/** Given the output for a batch and each question's candidates, names each question's answer. */
export type Choose = (output: Output, candidates: string[][], batch: BagExample[]) => (string | undefined)[];

export const likeliestCandidate: Choose = ({ logAnswer }, candidates) =>
  Array.from(tf.argMax(logAnswer, 1).dataSync(), (best, i) => candidates[i]?.[best]);

/** hits@1: the percentage of questions whose first answer is right. */
export function hitsAt1(
  model: BagModel,
  knowledge: Knowledge,
  examples: BagExample[],
  choose = likeliestCandidate,
): number {
  const chosen: (string | undefined)[] = [];
  for (let from = 0; from < examples.length; from += BATCH) {
    const batch = examples.slice(from, from + BATCH);
    const { input, candidates } = bagEpisodes(model, knowledge, batch);
    tf.tidy(() => void chosen.push(...choose(forward(model.weights, input), candidates, batch)));
  }
  return percent([...examples.entries()], ([i, { answers }]) => answers.includes(chosen[i] ?? ''));
}

/** `dropout` is the share of a question's and a key's words that each step leaves out. */
export function bagLearner(
  model: BagModel,
  knowledge: Knowledge,
  { train, dev, dropout }: { train: BagExample[]; dev: BagExample[]; dropout: number },
): Learner<BagExample, BagWeights> {
  const { weights, settings } = model;
  const tables = [...model.tables.values()];
  const canBeRight = (example: BagExample): boolean =>
    settings.hashAgain
      ? example.slots.length > 0
      : candidatesIn(example.slots, example).some((name) => example.answers.includes(name));

  return {
    examples: train.filter(canBeRight),
    batchSize: BATCH,
    learn(batch, share): number {
      // Seeded by the step, so that a run that was stopped goes on as if it had not been.
      const random = seeded(settings.seed + Math.round(share * 2 ** 30));
      const thinned = dropout ? (bag: Bag): Bag => bag.filter(() => random() >= dropout) : undefined;
      const { input, candidates } = bagEpisodes(model, knowledge, batch, thinned);
      const [, width] = input.candidates.features.shape;
      const right = candidates.map((names, i) =>
        names.flatMap((name, position) => (batch[i]?.answers.includes(name) ? [i * width + position] : [])),
      );
      return tf.tidy(() => {
        const { value, grads } = tf.variableGrads(
          () => crossEntropy(forward(weights, input).logAnswer, right.flat()),
          [...weights.R, ...tables.map(({ handle }) => handle)],
        );
        for (const table of tables) table.descend(RATE * (1 - share), CAUTION);
        for (const R of weights.R as tf.Variable[]) {
          const gradient = grads[R.name] as tf.Tensor;
          const length = Math.sqrt(tf.sum<tf.Scalar>(tf.square(gradient)).arraySync());
          R.assign(tf.sub(R, tf.mul(gradient, (R_RATE * (1 - share)) / Math.max(1, length))));
        }
        return value.arraySync() / Math.max(1, right.filter(({ length }) => length).length);
      });
    },
    score: () => hitsAt1(model, knowledge, dev),
    save: () => Promise.resolve(model.save(true)),
    load: (saved) => Promise.resolve(model.load(saved)),
  };
}
