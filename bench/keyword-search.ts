import { passageEvidence } from '../src/answer/evidence';
import type { Corpus } from '../src/memory/corpus';
import type { Result } from '../src/protocol/result';

/** Key hashing alone: the best five passages, whole, with no short answer. It refuses only when no word matches. */
export function keywordSearch(corpus: Corpus, question: string): Omit<Result, 'hashed'> {
  const started = performance.now();
  const answers = corpus
    .hash(question, 5)
    .map(({ passage }) => ({ text: null, confidence: 1, evidence: passageEvidence(passage), via: [] }));
  return { question, abstained: !answers.length, ms: Math.round(performance.now() - started), answers, hops: [] };
}
