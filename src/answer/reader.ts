import * as tf from '@tensorflow/tfjs-core';
import { COLUMNS } from '../feature-maps/contextual';
import { openEncoder } from '../feature-maps/encoder';
import type { Encoder } from '../feature-maps/reading';
import { Vocabulary } from '../feature-maps/vocabulary';
import type { Weights } from '../network/memory-network';
import { UserError } from '../protocol/user-error';
import { readModel, type Calibration, type EncoderFiles, type StoredModel } from '../storage/model-folder';

/** A model, ready to answer. */
export interface Reader {
  encoder: Encoder;
  weights: Weights;
  calibration: Calibration;
}

export const FEATURE_NAMES = COLUMNS.map(({ part, name }) => `${part}: ${name}`);

export async function startEncoder(files: EncoderFiles): Promise<Encoder> {
  const vocabulary = new Vocabulary(files['vocabulary.txt'].toString());
  return {
    vocabulary,
    relatedTo: vocabulary.relatedWords(files['related.bin']),
    encode: await openEncoder(files['skim.onnx'], files['read.onnx']),
  };
}

export function matricesOf({ A, B, R }: Weights): StoredModel['matrices'] {
  const all = [['A', A] as const, ['B', B] as const, ...R.map((matrix, j) => [`R${j + 1}`, matrix] as const)];
  return Object.fromEntries(
    all.map(([name, matrix]) => [name, { shape: matrix.shape, data: Float32Array.from(matrix.dataSync()) }]),
  );
}

/** TensorFlow.js must be ready. */
export async function loadReader(folder: string): Promise<Reader> {
  const { encoder, matrices, features, calibration } = await readModel(folder);
  const [A, B, ...R] = Object.values(matrices).map(({ data, shape }) => tf.tensor2d(data, shape));
  if (!A || !B || features.join() !== FEATURE_NAMES.join()) {
    throw new UserError(
      `The model in "${folder}" was trained on other features than this version gives. Train it again.`,
    );
  }
  return { encoder: await startEncoder(encoder), weights: { A, B, R }, calibration };
}
