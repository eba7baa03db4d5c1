import { join } from 'node:path';
import { ask } from '../../src/answer/ask';
import type { Reader } from '../../src/answer/reader';
import { Corpus } from '../../src/memory/corpus';
import type { Lesson } from '../../src/memory/lessons';
import type { LabelledQuestion } from '../../src/training/collection';
import { lessonLine } from '../../src/training/corrections';
import { grade } from '../../src/training/evaluation';
import { fineTune } from '../../src/training/fine-tune';
import { readJsonLines } from '../../src/training/question-file';
import { seeded, shuffled } from '../../src/training/random';
import { readSet } from '../../src/training/workspace-sets';

/** One question in one case. A success is right evidence first or, where the documents don't say, a refusal. */
export interface Trial {
  name: string;
  id: string;
  before: boolean;
  after: boolean;
}

/** Fine-tunes on one set, with no labels and then with half its questions, and asks under each mix of what was learned. */
export async function runCases(
  set: string,
  base: Reader,
  rewordings: Map<string, string>,
  seed: number,
): Promise<{ trials: Trial[]; adopted: boolean[] }> {
  const collection = await readSet(set);
  const [corpus, { questions }] = [new Corpus(collection.documents), collection];
  const [trials, adopted]: [Trial[], boolean[]] = [[], []];

  async function tuned(lessons: Lesson[]): Promise<Reader> {
    const { weights, report } = await fineTune(corpus, { base, inUse: base.weights, lessons, seed });
    adopted.push(report.adopted);
    return report.adopted ? { ...base, weights } : base;
  }
  async function succeeds(labelled: LabelledQuestion, reader: Reader, lessons: Lesson[] = []): Promise<boolean> {
    const { abstained, answers } = await ask(reader, corpus, labelled.question, { lessons });
    return labelled.evidence.length ? grade(collection, labelled, answers).rank === 1 : abstained;
  }
  async function run(name: string, asked: LabelledQuestion[], reader: Reader, lessons?: Lesson[]): Promise<void> {
    for (const labelled of asked) {
      const [before, after] = [await succeeds(labelled, base), await succeeds(labelled, reader, lessons)];
      trials.push({
        name: `${name}: ${labelled.evidence.length ? 'hit1' : 'refusedNone'}`,
        id: labelled.id,
        before,
        after,
      });
    }
  }

  await run('no labels', questions, await tuned([]));

  const half = new Set(shuffled(questions, seeded(seed)).slice(0, questions.length / 2));
  const all = await readJsonLines(join(set, 'questions.jsonl'), lessonLine(corpus, [undefined]));
  const lessons = all.filter((_, i) => half.has(questions[i] as LabelledQuestion));
  const reader = await tuned(lessons);
  const groups = {
    taught: [...half],
    'other half': questions.filter((question) => !half.has(question)),
    reworded: [...half].flatMap((labelled) => {
      const question = rewordings.get(labelled.id);
      return question ? { ...labelled, question } : [];
    }),
  };
  for (const [name, asked] of Object.entries(groups)) {
    await run(name, asked, reader, lessons);
    await run(`${name}, weights alone`, asked, reader);
    await run(`${name}, remembering alone`, asked, base, lessons);
  }
  return { trials, adopted };
}
