import * as tf from '@tensorflow/tfjs-core';
import { describe, expect, it } from 'vitest';
import { useTensorFlow } from '../../src/runtime/tensorflow';

describe('TensorFlow.js', () => {
  it('answers on wasm', async () => {
    expect(await useTensorFlow('answering')).toBe('wasm');
    expect(tf.matMul([[1, 2]], [[3], [4]]).arraySync()).toEqual([[11]]);
  });

  it('trains on the backend that it names', async () => {
    expect(await useTensorFlow('training')).toBe(tf.getBackend());
    const weights = tf.variable(tf.zeros([2, 1]));
    const optimizer = tf.train.adam(0.1);
    for (let step = 0; step < 200; step++) {
      optimizer.minimize(() => tf.sum(tf.square(tf.sub(tf.matMul([[1, 2]], weights), 3))));
    }
    expect(tf.matMul([[1, 2]], weights).dataSync()[0]).toBeCloseTo(3, 2);
  });
});
