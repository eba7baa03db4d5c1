import type { Corpus } from '../memory/corpus';
import type { Evidence, Result } from '../protocol/result';
import { UsageError } from '../protocol/user-error';
import { episodeOf, hashQuestion, judge, readFirst } from './episode';
import { passageEvidence } from './evidence';
import { confidenceOf, oddsOf, rankAnswers, traceHops } from './ranking';
import type { Reader } from './reader';

export interface AskOptions {
  /** The most answers to give. Default: 5. */
  top?: number;
  /** Gets the best keyword matches, before the encoder starts. */
  onPassages?: (passages: Evidence[]) => void;
}

const QUESTION_CHARACTERS = 1000;

export function checkQuestion(question: string): void {
  if (!question.trim())
    throw new UsageError('The question is empty. Type what you want to know, such as "default port".');
  if (question.length > QUESTION_CHARACTERS) {
    throw new UsageError(`The question is longer than ${QUESTION_CHARACTERS} characters. Ask it in one sentence.`);
  }
}

/** Question, key hashing, features, network, answers. */
export async function ask(
  reader: Reader,
  corpus: Corpus,
  question: string,
  { top = 5, onPassages }: AskOptions = {},
): Promise<Result> {
  checkQuestion(question);
  const { encoder, weights, calibration } = reader;
  const started = performance.now();
  const hashed = hashQuestion(encoder, corpus, question);
  onPassages?.(hashed.slice(0, top).map(({ passage }) => passageEvidence(passage)));

  const reading = await readFirst(encoder, { corpus, question, hashed });
  const episode = await episodeOf(encoder, weights, reading);
  const verdict = judge(weights, episode);
  const answers = rankAnswers(episode, verdict)
    .slice(0, top)
    .map(({ text, chance, evidence, via }) => ({
      text,
      confidence: confidenceOf(calibration, oddsOf(chance, verdict.answer[0] ?? 0)),
      evidence,
      via,
    }));
  const abstained = !answers[0] || answers[0].confidence < calibration.threshold;
  const hops = traceHops(episode, verdict);
  const ms = Math.round(performance.now() - started);
  return { question, abstained, ms, answers, hops, hashed: { count: hashed.length, read: reading.passages.length } };
}
