// npm run -s bench:ablation -- --data DIR
// What each stage adds, on the workspaces that the encoder never saw. Each is left out of the network's training in turn.
import { Command } from 'commander';
import { episodeOf } from '../src/answer/episode';
import { evidenceOf, passageEvidence } from '../src/answer/evidence';
import { windowsOf, type Reading } from '../src/feature-maps/reading';
import { valueOf } from '../src/memory/memories';
import { useTensorFlow } from '../src/runtime/tensorflow';
import { bundledModelFolder, readEncoderFiles } from '../src/storage/model-folder';
import { networkCollections, UNSEEN_BY_ENCODER } from '../src/training/data-plan';
import { startCachedEncoder } from '../src/training/encoding-cache';
import { crossValidate, grade, summarise, type Grade, type Offered } from '../src/training/evaluation';
import { exampleOf, readingsOf, type Example } from '../src/training/examples';
import { DEFAULT_SETTINGS, startingWeights } from '../src/training/trainer';
import { faithfulness } from './faithfulness';
import { runBenchmark } from './run-benchmark';

const byKeywords = ({ hashed }: Reading): Offered[] =>
  hashed.slice(0, 3).map(({ passage }) => ({ text: null, evidence: passageEvidence(passage) }));

/** The passages in the order of the encoder's score, each with its best sentence and that sentence's best window. */
const byEncoder = ({ passages, sentences }: Reading): Offered[] =>
  passages.slice(0, 3).flatMap((passage) => {
    const sentence = sentences.find(({ from }) => from === passage);
    const [best] = (sentence ? windowsOf(sentence) : []).sort((a, b) => b.share - a.share);
    return best ? [{ text: best.span ? valueOf(best.memory) : null, evidence: evidenceOf(best.memory) }] : [];
  });

async function measure({
  data,
  encoder: folder,
  cache,
}: {
  data: string;
  encoder: string;
  cache?: string;
}): Promise<void> {
  await useTensorFlow('training');
  const encoder = await startCachedEncoder(await readEncoderFiles(folder), cache);
  const [oneHop, twoHops] = [startingWeights({ ...DEFAULT_SETTINGS, hops: 1 }), startingWeights(DEFAULT_SETTINGS)];
  const [keywords, encoderAlone]: [Grade[], Grade[]] = [[], []];
  const [hashedOnce, hashedAgain]: [Example[], Example[]] = [[], []];
  for await (const { collection, labelled, reading } of readingsOf(await networkCollections(data), encoder)) {
    hashedOnce.push(exampleOf(collection, labelled, await episodeOf(encoder, oneHop, reading)));
    hashedAgain.push(exampleOf(collection, labelled, await episodeOf(encoder, twoHops, reading)));
    if (!UNSEEN_BY_ENCODER.includes(collection.name)) continue;
    keywords.push(grade(collection, labelled, byKeywords(reading)));
    encoderAlone.push(grade(collection, labelled, byEncoder(reading)));
  }

  const table: Record<string, object> = { 'key hashing': summarise(keywords), encoder: summarise(encoderAlone) };
  for (const hops of [0, 1, 2]) {
    const folds = crossValidate(hops === 2 ? hashedAgain : hashedOnce, UNSEEN_BY_ENCODER, {
      ...DEFAULT_SETTINGS,
      hops,
    });
    table[`${hops} hops`] = summarise(folds.flatMap(({ outcomes }) => outcomes));
    if (hops < 2) continue;
    table.answerChanges = Object.fromEntries(
      folds.map(({ name, weights, heldOut }) => [
        name,
        faithfulness(
          weights,
          heldOut.map(({ episode }) => episode),
        ),
      ]),
    );
  }
  console.log(JSON.stringify(table));
}

await runBenchmark(
  new Command('bench:ablation')
    .requiredOption('--data <dir>')
    .option('--encoder <dir>', "the encoder's folder", bundledModelFolder())
    .option('--cache <dir>', 'the cache of "askdocs train"')
    .action(measure),
);
