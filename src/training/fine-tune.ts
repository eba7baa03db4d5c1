import { episodeOf, hashQuestion, readFirst } from '../answer/episode';
import type { Reader } from '../answer/reader';
import type { Document } from '../documents/document';
import type { Asked, Reading } from '../feature-maps/reading';
import type { Corpus } from '../memory/corpus';
import { spotsOf, type Lesson, type Recalled } from '../memory/lessons';
import type { Passage } from '../memory/passages';
import type { Weights } from '../network/memory-network';
import type { TuningProgress, TuningReport } from '../protocol/learning-messages';
import { TooLittleToLearn } from '../protocol/user-error';
import { isLabelled, type Collection, type LabelledQuestion } from './collection';
import { outcomeOf, percent } from './evaluation';
import { exampleOf, type Example } from './examples';
import { practiceFrom, regionOf, type Practice } from './practice';
import { seeded, shuffled } from './random';
import { DEFAULT_SETTINGS, train } from './trainer';

export interface TuningOptions {
  /** The model to start from. */
  base: Reader;
  /** The weights that the new ones must not score worse than. They must be for the same encoder. */
  inUse: Weights;
  lessons: Lesson[];
  /** Chooses the questions that are held out, and the order of the others. */
  seed?: number;
  onProgress?: (progress: TuningProgress) => void;
}

const PRACTICE = { least: 24, most: 400 };
const SAMPLED_FILES = 300;
const MOST_LESSONS = 400;
/** Reading stops here, so that a slow machine trains on fewer questions rather than for longer. */
const READING_SECONDS = 180;
const HELD_OUT = 0.25;
/** With fewer files than this, single questions are held out instead of whole files. */
const FILES_TO_SPLIT = 8;
/** The share of practice questions that are also asked with their answer taken away, to keep "not found" in training. */
const UNANSWERED = 0.2;
/** A real question teaches more than a practice one. */
const LESSON_REPEATS = 3;
/** Small steps and a strong pull back: practice questions are less varied than those that the base model learned from. */
const SETTINGS = { epochs: 4, rate: 0.002, decay: 0.1 };

/** A sample of the documents' practice questions, with the kinds taking turns. */
export function samplePractice(corpus: Corpus, { encoder }: Reader): Practice[] {
  const random = seeded(1);
  const all = shuffled(corpus.files(), random)
    .slice(0, SAMPLED_FILES)
    .flatMap(({ file, root }) => corpus.documentAt(file, root) ?? [])
    .flatMap((document) => practiceFrom(corpus, document, encoder.relatedTo, random));
  const taken = new Map<string, number>();
  return [...new Map(shuffled(all, random).map((practice) => [practice.question, practice])).values()]
    .map((practice) => {
      taken.set(practice.kind, (taken.get(practice.kind) ?? 0) + 1);
      return { practice, turn: taken.get(practice.kind) ?? 0 };
    })
    .sort((a, b) => a.turn - b.turn)
    .slice(0, PRACTICE.most)
    .map(({ practice }) => practice);
}

/** The real key hashing's passages, less what gave the question away. */
export function disguised(asked: Asked, { document, hiddenHeading, hiddenPassage }: Practice): Asked {
  const isAt = (passage: Passage, { file, root }: Document): boolean =>
    passage.document.file === file && passage.document.root === root;
  const startOf = ({ sentences: [first] }: Passage): string => `${first?.blockIndex ?? 0} ${first?.start ?? 0}`;
  const depth = (hiddenHeading?.heading.length ?? 0) - 1;
  const hashed = asked.hashed.flatMap(({ passage, score }) => {
    if (hiddenPassage && isAt(passage, hiddenPassage.document) && startOf(passage) === startOf(hiddenPassage))
      return [];
    const hides = hiddenHeading && isAt(passage, document) && passage.heading[depth] === hiddenHeading.text;
    return { passage: hides ? { ...passage, heading: passage.heading.toSpliced(depth, 1) } : passage, score };
  });
  return { ...asked, hashed };
}

function withoutEvidence(reading: Reading, { evidence }: LabelledQuestion): Reading {
  const isKept = (passage: Passage): boolean => !evidence.some(({ file }) => file === passage.document.file);
  return {
    ...reading,
    passages: reading.passages.filter(({ pair }) => isKept(pair.passage)),
    sentences: reading.sentences.filter(({ memory }) => isKept(memory.passage)),
  };
}

const collectionOf = (...documents: Document[]): Collection => ({ name: '', documents, questions: [] });

/** A correction as an example. It is asked with no correction in memory, so that the weights have to learn it. */
async function lessonExample(corpus: Corpus, { encoder, weights }: Reader, lesson: Lesson): Promise<Example[]> {
  const spots = spotsOf(corpus, lesson);
  if (lesson.anchors.length && !spots.length) return [];
  const { question, answers, right } = lesson;
  const labelled = { id: question, question, answers, evidence: spots.map(regionOf), via: [] };
  const collection = collectionOf(...spots.map(({ passage }) => passage.document));
  const exampleWith = async (recalled: Recalled[]): Promise<Example> => {
    const reading = await readFirst(encoder, { ...hashQuestion(encoder, corpus, question), recalled });
    return exampleOf(collection, labelled, await episodeOf(encoder, weights, reading));
  };
  let example = await exampleWith([]);
  if (spots.length && example.evidence[0] === 0) {
    if (!right) return [];
    // Its text was never read. It is given a slot, with nothing that marks it as taught.
    example = await exampleWith([{ lesson: { ...lesson, question: '' }, spots, same: false, likeness: 0 }]);
  }
  if (right) return [example];
  // Anything but the wrong answer may be right.
  const others = (memories: Example['episode']['sentences']['memories']): number[] =>
    memories.flatMap((memory, slot) =>
      memory && isLabelled(memory.passage, memory.sentence, labelled.evidence) ? [] : slot,
    );
  const evidence = others(episode.windows.memories);
  return [{ ...example, sentences: others(episode.sentences.memories), evidence, answers: evidence }];
}

/** Trains A, B and the R_j further on practice questions and corrections, and scores them on practice held out. */
export async function fineTune(
  corpus: Corpus,
  { base, inUse, lessons, seed = 1, onProgress }: TuningOptions,
): Promise<{ weights: Weights; report: TuningReport }> {
  const started = performance.now();
  const seconds = (): number => (performance.now() - started) / 1000;
  const { encoder, weights: start } = base;
  const practice = samplePractice(corpus, base);
  if (practice.length < PRACTICE.least) {
    throw new TooLittleToLearn(
      `These documents are too small to learn from: they give ${practice.length} practice questions, and ${PRACTICE.least} are needed. Corrections count all the same.`,
    );
  }

  const taught = lessons.slice(0, MOST_LESSONS);
  const [total, random] = [taught.length + practice.length, seeded(seed)];
  const files = new Set(practice.map(({ document }) => document.file));
  const groupOf = ({ document, id }: Practice): string => (files.size < FILES_TO_SPLIT ? id : document.file);
  const heldOutGroups = new Set<string>();
  for (const group of shuffled([...new Set(practice.map(groupOf))], random)) {
    const share =
      practice.filter((one) => groupOf(one) === group || heldOutGroups.has(groupOf(one))).length / practice.length;
    if (share <= HELD_OUT || !heldOutGroups.size) heldOutGroups.add(group);
  }

  const [corrected, practised, unanswered, heldOut]: [Example[], Example[], Example[], Example[]] = [[], [], [], []];
  const tell = (done: number): void => {
    const reading = Math.min((seconds() / done) * total, READING_SECONDS);
    onProgress?.({ stage: 'reading', done, total, secondsLeft: Math.ceil(Math.max(0, 1.2 * reading - seconds())) });
  };
  for (const [i, lesson] of taught.entries()) {
    corrected.push(...(await lessonExample(corpus, base, lesson)));
    tell(i + 1);
  }
  for (const [i, labelled] of practice.entries()) {
    if (i >= PRACTICE.least && seconds() > READING_SECONDS) break;
    const reading = await readFirst(encoder, disguised(hashQuestion(encoder, corpus, labelled.question), labelled));
    const exampleFrom = async (read: Reading): Promise<Example> =>
      exampleOf(collectionOf(labelled.document), labelled, await episodeOf(encoder, start, read));
    const example = await exampleFrom(reading);
    if (heldOutGroups.has(groupOf(labelled))) heldOut.push(example);
    // A practice question whose answer was never read is more often a poor question than an unanswerable one.
    else if (example.evidence[0] !== 0) {
      practised.push(example);
      if (i % Math.round(1 / UNANSWERED) === 0) unanswered.push(await exampleFrom(withoutEvidence(reading, labelled)));
    }
    tell(taught.length + i + 1);
  }

  const examples = [...practised, ...unanswered, ...Array.from({ length: LESSON_REPEATS }, () => corrected).flat()];
  const read = seconds();
  const settings = { ...DEFAULT_SETTINGS, ...SETTINGS, hops: start.R.length, seed, start };
  const weights = train(examples, settings, (done, loss) => {
    const secondsLeft = Math.ceil(((seconds() - read) / done) * (settings.epochs - done));
    onProgress?.({ stage: 'training', done, total: settings.epochs, loss, secondsLeft });
  });
  const scoreOf = (scored: Weights): number => percent(heldOut, (example) => outcomeOf(scored, example).rank === 1);
  const [before, after] = [scoreOf(inUse), scoreOf(weights)];
  const trainedOn = { practice: practised.length, corrections: corrected.length };
  const report = {
    adopted: after >= before,
    trainedOn,
    heldOut: heldOut.length,
    before,
    after,
    seconds: Math.round(seconds()),
  };
  return { weights, report };
}
