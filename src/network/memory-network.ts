// The Key-Value Memory Network of Miller, Fisch, Dodge, Karimi, Bordes and Weston (EMNLP 2016), section 3.1.
// It sees feature vectors only, one question at a time. Vectors are rows here, so the paper's AΦ reads Φ·A.
//
// Shapes: D features, d embedding size, N memories in a hop, C candidates, H hops.
import * as tf from '@tensorflow/tfjs-core';

export interface Weights {
  /** Embeds questions, keys and values. [D, d] */
  A: tf.Tensor2D;
  /** Embeds candidates; it may be A itself. [D, d] */
  B: tf.Tensor2D;
  /** One query update for each hop. H × [d, d] */
  R: tf.Tensor2D[];
}

/**
 * Feature vectors Φ that are zero outside the columns from `offset` on. Questions, keys and values each fill their
 * own part of the feature space, like the paper's second dictionary, so the zeros are never stored.
 */
export interface Features {
  rows: tf.Tensor2D;
  offset: number;
}

/**
 * Beyond the paper, an item may stand inside a memory of the hop before, as a window does in its sentence. Its score
 * then gains that memory's log-attention: p(sentence) · p(window | sentence).
 */
interface Nested {
  /** For each item, the position of that memory. */
  parents?: number[];
}

export interface Memories extends Nested {
  keys: Features; // Φ_K(k_i)
  values: Features; // Φ_V(v_i)
}

export interface Candidates extends Nested {
  features: Features; // Φ_Y(y)
}

export interface Input {
  question: Features; // Φ_X(x), one row
  /** What key hashing picked for each hop. The paper gives every hop the same memories. */
  hops: Memories[];
  candidates: Candidates;
}

/** The query between hops, and the last hop's log-attention. */
export interface State {
  q: tf.Tensor2D; // [1, d]
  logAttention?: tf.Tensor2D; // [1, N]
}

export interface Output {
  logAttention: tf.Tensor2D[]; // H × [1, N]
  logAnswer: tf.Tensor2D; // [1, C]
}

/** The rows of an embedding matrix that these features use. */
const partOf = (matrix: tf.Tensor2D, { rows, offset }: Features): tf.Tensor2D =>
  tf.slice(matrix, [offset, 0], [rows.shape[1], -1]); // [D', d]

/** log softmax(q · MΦ_i), multiplied out as (q·Mᵀ)·Φᵀ so that no item has to be embedded. */
function logSoftmaxOver(
  { q, logAttention }: State,
  M: tf.Tensor2D,
  features: Features,
  parents?: number[],
): tf.Tensor2D {
  let scores = tf.matMul<tf.Tensor2D>(tf.matMul(q, partOf(M, features), false, true), features.rows, false, true); // [1, N]
  if (parents && logAttention) {
    // A product with a one-hot matrix, as wasm has no gradient for gather.
    const choice = tf.cast(tf.oneHot(parents, Math.max(2, logAttention.shape[1])), 'float32');
    const lookUp = tf.slice(choice, [0, 0], [-1, logAttention.shape[1]]); // [N, N before]
    scores = tf.add(scores, tf.matMul(logAttention, lookUp, false, true));
  }
  return tf.logSoftmax(scores);
}

/** q = AΦ_X(x) */
export function begin({ A }: Weights, question: Features): State {
  return { q: tf.matMul(question.rows, partOf(A, question)) };
}

export function hop(
  { A }: Weights,
  R: tf.Tensor2D,
  state: State,
  { keys, values, parents }: Memories,
): Required<State> {
  // Key addressing: p_i = softmax(q · AΦ_K(k_i))
  const logAttention = logSoftmaxOver(state, A, keys, parents); // [1, N]
  // Value reading: o = Σ p_i AΦ_V(v_i)
  const o = tf.matMul(tf.matMul(tf.exp(logAttention), values.rows), partOf(A, values)); // [1, d]
  // The next query: q ← R_j(q + o)
  return { q: tf.matMul(tf.add(state.q, o), R), logAttention };
}

export function forward(weights: Weights, { question, hops, candidates }: Input): Output {
  if (hops.length !== weights.R.length) throw new Error(`${weights.R.length} hops need as many sets of memories.`);
  let state = begin(weights, question);
  const logAttention = weights.R.map((R, j) => {
    const next = hop(weights, R, state, hops[j] as Memories);
    state = next;
    return next.logAttention;
  });
  // The answer: softmax(q · BΦ_Y(y))
  return { logAttention, logAnswer: logSoftmaxOver(state, weights.B, candidates.features, candidates.parents) };
}

/** Cross-entropy where several items may be right: −log Σ p over them. */
export function crossEntropy(logProbabilities: tf.Tensor2D, right: readonly number[]): tf.Scalar {
  const mask = new Float32Array(logProbabilities.size).fill(-1e4);
  for (const i of right) mask[i] = 0;
  return tf.neg(tf.logSumExp<tf.Scalar>(tf.add(logProbabilities, tf.tensor2d(mask, logProbabilities.shape))));
}
