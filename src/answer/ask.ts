import type { Corpus } from '../memory/corpus';
import type { Lesson } from '../memory/lessons';
import type { Answer, Evidence, Result } from '../protocol/result';
import { UsageError } from '../protocol/user-error';
import { episodeOf, hashQuestion, judge, readFirst } from './episode';
import { passageEvidence } from './evidence';
import { confidenceOf, disagree, oddsOf, rankAnswers, traceHops } from './ranking';
import type { Reader } from './reader';

export interface AskOptions {
  /** The most answers to give. Default: 5. */
  top?: number;
  /** The user's corrections, newest first. */
  lessons?: Lesson[];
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
  { top = 5, lessons, onPassages }: AskOptions = {},
): Promise<Result> {
  checkQuestion(question);
  const { encoder, weights, calibration } = reader;
  const started = performance.now();
  const asked = hashQuestion(encoder, corpus, question, lessons);
  const { hashed } = asked;
  onPassages?.(hashed.slice(0, top).map(({ passage }) => passageEvidence(passage)));

  const reading = await readFirst(encoder, asked);
  const episode = await episodeOf(encoder, weights, reading);
  const verdict = judge(weights, episode);
  const ranked = rankAnswers(episode, verdict).slice(0, top);
  const taught = asked.recalled.find(({ same, lesson }) => same && lesson.right)?.spots ?? [];
  const answers = ranked.map((answer): Answer => ({
    text: answer.text,
    confidence: confidenceOf(calibration, oddsOf(answer.chance, verdict.answer[0] ?? 0)),
    evidence: answer.evidence,
    via: answer.via,
    ...(ranked[0] && disagree(ranked[0], answer) ? { disagrees: true } : {}),
    ...(taught.some(({ sentence }) => sentence === answer.sentence) ? { taught: true } : {}),
  }));
  const abstained = !answers[0] || answers[0].confidence < calibration.threshold;
  const hops = traceHops(episode, verdict);
  const ms = Math.round(performance.now() - started);
  return {
    question,
    abstained,
    ms,
    answers,
    hops,
    hashed: { count: Math.max(hashed.length, reading.passages.length), read: reading.passages.length },
  };
}
