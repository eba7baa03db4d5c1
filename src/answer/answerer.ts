import type { Corpus } from '../memory/corpus';
import type { Result } from '../protocol/result';
import { useTensorFlow } from '../runtime/tensorflow';
import { ask, type AskOptions } from './ask';
import { loadReader } from './reader';

/** A loaded model, whichever its feature map. */
export type Answerer = (corpus: Corpus, question: string, options?: AskOptions) => Promise<Result>;

export async function loadAnswerer(folder: string): Promise<Answerer> {
  await useTensorFlow('answering');
  const reader = await loadReader(folder);
  return (corpus, question, options) => ask(reader, corpus, question, options);
}
