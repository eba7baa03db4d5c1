import * as tf from '@tensorflow/tfjs-core';
import { inputOf } from '../answer/episode';
import { COLUMNS } from '../feature-maps/contextual';
import { crossEntropy, forward, type Weights } from '../network/memory-network';
import type { Example } from './examples';
import { seeded, shuffled } from './random';

export interface Settings {
  hops: number;
  /** The embedding size, d. */
  size: number;
  epochs: number;
  seed: number;
  /** Adam's first learning rate for A and B. */
  rate: number;
  /** The pull back to the starting weights, for each example. */
  decay: number;
  /** The weights to go on from. Default: `startingWeights`. */
  start?: Weights;
}

export const DEFAULT_SETTINGS: Settings = { hops: 2, size: 16, epochs: 4, seed: 1, rate: 0.01, decay: 0.002 };

const BATCH = 16;
/** R multiplies everything after it, so it is moved far more slowly than the embeddings. */
const R_SLOWING = 0.1;
const NOISE = 0.05;

/**
 * Weights that rank as the encoder does. The query's first coordinate is a constant 1, and each key's first coordinate
 * is its prior score; R = I passes the query on. The other coordinates start as noise on the query's side only.
 */
export function startingWeights({ hops, size, seed }: Settings): Weights {
  const random = seeded(seed);
  const matrix = (priorOf: (column: (typeof COLUMNS)[number]) => number): tf.Tensor2D =>
    tf.tensor2d(
      COLUMNS.map((column) => {
        const noise = (): number => (column.part.endsWith('Key') ? 0 : NOISE * 2 * (2 * random() - 1));
        return [priorOf(column), ...Array.from({ length: size - 1 }, noise)];
      }),
    );
  // A window's key repeats its sentence's cues. They count only where no hop has weighed the sentence before.
  const repeatsSentence = (name: string): boolean => /^(?:passage|sentence):/.test(name);
  const windowPrior = ({ name, prior }: (typeof COLUMNS)[number]): number =>
    hops > 0 && repeatsSentence(name) ? 0 : prior;
  return {
    A: matrix((column) => (column.part === 'windowKey' ? windowPrior(column) : column.prior)),
    B: matrix((column) => (column.part === 'windowKey' && hops < 2 ? windowPrior(column) : 0)),
    R: Array.from({ length: hops }, () => tf.eye(size)),
  };
}

/** Cross-entropy on the answer and on its evidence, and a little on what the first hop attends to. */
function lossOf(weights: Weights, { episode, sentences, evidence, answers }: Example): tf.Scalar {
  const {
    logAnswer,
    logAttention: [first],
  } = forward(weights, inputOf(episode, weights.R.length));
  const loss = tf.add<tf.Scalar>(crossEntropy(logAnswer, evidence), crossEntropy(logAnswer, answers));
  return first ? tf.add(loss, tf.mul(0.5, crossEntropy(first, sentences))) : loss;
}

/** Trains A, B and the R_j end to end with Adam, the rates falling to zero. */
export function train(
  examples: Example[],
  settings: Settings,
  onEpoch?: (epoch: number, loss: number) => void,
): Weights {
  const { rate, decay, start = startingWeights(settings) } = settings;
  const origins = [start.A, start.B, ...start.R];
  // Each matrix is its start plus a scaled change, which gives each its own rate under one optimizer.
  const changes = origins.map((origin) => tf.variable(tf.zerosLike(origin)));
  const current = (): Weights => {
    const [A, B, ...R] = origins.map((origin, i) =>
      tf.add<tf.Tensor2D>(origin, tf.mul(changes[i] as tf.Tensor, i < 2 ? 1 : R_SLOWING)),
    );
    return { A: A as tf.Tensor2D, B: B as tf.Tensor2D, R };
  };
  const optimizer = tf.train.adam(rate);
  const random = seeded(settings.seed);

  for (let epoch = 0; epoch < settings.epochs; epoch++) {
    const order = shuffled(examples, random);
    let total = 0;
    for (let from = 0; from < order.length; from += BATCH) {
      const batch = order.slice(from, from + BATCH);
      Object.assign(optimizer, { learningRate: rate * (1 - (epoch + from / order.length) / settings.epochs) });
      optimizer.minimize(
        () => {
          const weights = current();
          const loss = tf.addN(batch.map((example) => lossOf(weights, example)));
          total += loss.arraySync();
          const distance = tf.addN(changes.map((change) => tf.sum<tf.Scalar>(tf.square(change))));
          return tf.add(tf.div(loss, BATCH), tf.mul(decay, distance));
        },
        false,
        changes,
      );
    }
    onEpoch?.(epoch + 1, total / examples.length);
  }

  const { A, B, R } = tf.tidy(() => ({ ...current() }));
  tf.dispose(settings.start ? changes : [...origins, ...changes]);
  optimizer.dispose();
  return { A, B, R };
}
