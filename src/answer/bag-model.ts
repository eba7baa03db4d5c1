import * as tf from '@tensorflow/tfjs-core';
import { Dictionary, startingVector } from '../feature-maps/bag';
import { Embeddings } from '../network/embeddings';
import type { Weights } from '../network/memory-network';
import type { BagSettings, StoredBag } from '../storage/bag-folder';
import type { StoredMatrix } from '../storage/safetensors';

/** The weights as they are stored: only the words that training has moved have a row. */
export type BagWeights = Pick<StoredBag, 'words' | 'matrices'>;

/** A network over bags of words, untrained at first. TensorFlow.js must be ready. */
export class BagModel {
  readonly dictionary = new Dictionary();
  readonly weights: Weights<Embeddings> & { R: tf.Variable<tf.Rank.R2>[] };
  /** A, and B where it is not A. */
  readonly tables: Map<string, Embeddings>;

  /** `commonWords` stand in so many questions that they say nothing of what one is about. */
  constructor(
    readonly settings: BagSettings,
    readonly commonWords: ReadonlySet<string>,
  ) {
    const { dimension, seed, hops, separateB } = settings;
    const table = (): Embeddings =>
      new Embeddings(dimension, (row) => startingVector(this.dictionary.words[row] ?? '', dimension, seed));
    const A = table();
    const B = separateB ? table() : A;
    this.tables = new Map(Object.entries(separateB ? { A, B } : { A }));
    this.weights = { A, B, R: Array.from({ length: hops }, () => tf.tidy(() => tf.variable(tf.eye(dimension)))) };
  }

  /** Gives a row to each word that the dictionary has met since the last call. */
  extend(): void {
    for (const table of this.tables.values()) table.extend(this.dictionary.words.length);
  }

  /** `withProgress` adds what the optimizer needs to go on. */
  save(withProgress = false): BagWeights {
    this.extend();
    const tables = [...this.tables];
    const rows = [...this.dictionary.words.keys()].filter((row) => tables.some(([, { squares }]) => squares[row]));
    const matrices: BagWeights['matrices'] = {};
    for (const [name, table] of tables) {
      const data = new Float32Array(rows.length * table.size);
      rows.forEach((row, i) => data.set(table.row(row), i * table.size));
      matrices[name] = { shape: [rows.length, table.size], data };
      if (!withProgress) continue;
      matrices[`${name} squares`] = {
        shape: [rows.length, 1],
        data: Float32Array.from(rows, (row) => table.squares[row] ?? 0),
      };
    }
    this.weights.R.forEach(
      (R, j) => (matrices[`R${j + 1}`] = { shape: R.shape, data: Float32Array.from(R.dataSync()) }),
    );
    return { words: rows.map((row) => this.dictionary.words[row] ?? ''), matrices };
  }

  load({ words, matrices }: BagWeights): void {
    const rows = this.dictionary.bagOf(words);
    for (const [name, table] of this.tables) {
      table.squares = [];
      table.extend(this.dictionary.words.length);
      const [{ data }, squares] = [matrices[name] as StoredMatrix, matrices[`${name} squares`]?.data];
      rows.forEach((row, i) => {
        table.row(row).set(data.subarray(i * table.size, (i + 1) * table.size));
        table.squares[row] = squares?.[i] ?? 1;
      });
    }
    this.weights.R.forEach((R, j) => {
      const { data, shape } = matrices[`R${j + 1}`] as StoredMatrix;
      tf.tidy(() => (R as tf.Variable).assign(tf.tensor2d(data, shape)));
    });
  }
}
