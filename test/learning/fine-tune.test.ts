import { expect, test } from 'vitest';
import { Corpus } from '../../src/memory/corpus';
import { practiceFrom } from '../../src/training/practice';
import { seeded } from '../../src/training/random';
import { documentOf } from '../fixtures';
import { firstAnswer, LARGER, selecting, workspaceWith } from './workspace';

test.each([
  ['heading', '# Rotating keys\n\nRun the script.', 'Rotating keys', []],
  ['faq', '# Can guests use the wifi?\n\nYes, for a day.', 'Can guests use the wifi?', []],
  [
    'span',
    'Workers restart after serving 500 requests without memory growth.',
    'what workers restart after serving',
    ['500'],
  ],
  ['row', '| Flag | Default |\n|---|---|\n| fast | on |', 'Default of fast', ['on']],
  ['definition', 'A shard is a slice of one index, stored by one node.', 'slice one index stored', ['shard']],
  [
    'abbreviation',
    'Files come from a content delivery network (CDN).',
    'what does CDN stand for',
    ['content delivery network'],
  ],
  ['link', '# A\n\nSee [starting over](#the-reset).\n\n# The reset\n\nPress it.', 'starting over', []],
])('a %s gives a practice question', (kind, source, question, answers) => {
  const document = documentOf('a.md', source);
  const made = practiceFrom(new Corpus([document]), document, () => [], seeded(1)).find((one) => one.kind === kind);
  expect(made.answers).toEqual(answers);
  const words = (text) => text.split(' ').filter((word) => !made.question.split(' ').includes(word));
  expect(words(question).length, made.question).toBeLessThanOrEqual(kind === 'span' ? 2 : 0);
});

test("fine-tuning changes the weights, and a reset gives back exactly the bundled model's answers", async () => {
  const { open } = workspaceWith(LARGER);
  const [engine, other] = [await open(), await open()];
  const ask = async () => ({ ...(await other.ask('weight of the kiln case')), ms: 0 });
  const bundled = await ask();
  await engine.learning.corrections.correct(selecting('default port', 'server.md', '9443'));

  const progress = [];
  const report = await engine.learning.fineTune((step) => progress.push(step));
  expect(report).toMatchObject({ adopted: true, trainedOn: { corrections: 1 } });
  expect(report.heldOut).toBeGreaterThan(0);
  const losses = progress.flatMap(({ loss }) => loss ?? []);
  expect(losses.at(-1)).toBeLessThan(losses[0]);
  const tuned = await ask();
  expect(tuned.answers[0].text).toBe('29 kg');
  expect(tuned.hops).not.toEqual(bundled.hops);
  expect((await firstAnswer(other, 'default port')).text).toBe('9443');

  await engine.learning.corrections.reset();
  expect(await ask()).toEqual(bundled);
  expect((await firstAnswer(other, 'default port')).text).toBe('8080');
  expect(await other.learning.corrections.list()).toMatchObject([{ state: 'off' }]);
});
