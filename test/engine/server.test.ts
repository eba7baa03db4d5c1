import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { EngineServer } from '../../src/engine/server';
import { folderWith, writeFiles } from '../fixtures';

const page = (port) => `# Server\n\nThe server listens on port ${port} by default.\n`;

function serve(folders) {
  const replies = [];
  const server = new EngineServer(folders, (reply) => replies.push(reply));
  onTestFinished(() => server.close());
  const store = folderWith();
  let lastId = 0;
  const request = async (message) => {
    const id = ++lastId;
    await server.receive({ ...message, id });
    return replies.findLast((reply) => reply.id === id);
  };
  return {
    replies,
    request,
    send: (message) => server.receive(message),
    configure: (settings) =>
      server.receive({
        type: 'configure',
        settings: { include: [], exclude: [], followLinks: false, store, ...settings },
      }),
    answers: async (options) =>
      (await request({ type: 'ask', question: 'default port', ...options })).result.answers
        .map(({ text }) => text)
        .sort(),
  };
}

test('scope, settings and unsaved text decide what is answered from', async () => {
  const folders = [folderWith({ 'a.md': page(8080), 'sub/b.md': page(7070) }), folderWith({ 'a.md': page(9090) })];
  const { configure, send, answers, request } = serve(folders);
  await configure();
  expect(await answers()).toEqual(['7070', '8080', '9090']);
  expect(await answers({ top: 1 })).toHaveLength(1);
  expect(await answers({ scope: { root: 0, path: 'sub' } })).toEqual(['7070']);
  expect(await answers({ scope: { root: 1, path: '' } })).toEqual(['9090']);
  expect(await request({ type: 'ask', question: 'port', scope: { root: 1, path: 'sub' } })).toMatchObject({
    type: 'failure',
    message: expect.stringContaining('No documents with text were found in "sub"'),
  });
  await send({ type: 'unsaved', root: 1, file: 'a.md', text: page(6060) });
  await configure({ exclude: [['sub'], []] });
  expect(await answers()).toEqual(['6060', '8080']);
  await send({ type: 'unsaved', root: 1, file: 'a.md' });
  expect(await answers()).toEqual(['8080', '9090']);
});

test('while indexing is paused, answers and progress say how much is covered', async () => {
  const folder = folderWith({ 'a.md': page(8080), 'bad.txt': Buffer.from([1, 0]) });
  const { configure, send, answers, request, replies } = serve([folder]);
  const progress = () => replies.findLast(({ type }) => type === 'progress');
  await configure();
  expect((await request({ type: 'report' })).report).toMatchObject({ files: 1, skipped: [{ file: 'bad.txt' }] });
  await expect.poll(progress).toEqual({ type: 'progress', paused: false, done: 2, total: 2 });
  await send({ type: 'pause', paused: true });
  writeFiles(folder, { 'b.md': page(9090) });
  await expect.poll(progress, { timeout: 20_000 }).toEqual({ type: 'progress', paused: true, done: 2, total: 3 });
  expect((await request({ type: 'ask', question: 'default port' })).result).toMatchObject({
    answers: [{ text: '8080' }],
    coverage: { done: 2, total: 3 },
  });
  await send({ type: 'pause', paused: false });
  await expect.poll(progress, { timeout: 20_000 }).toEqual({ type: 'progress', paused: false, done: 3, total: 3 });
  expect(await answers()).toEqual(['8080', '9090']);
  expect(replies.at(-1).result).not.toHaveProperty('coverage');
});

test('a question that is cancelled gets no reply, and the next one is answered', async () => {
  const { configure, send, answers, replies } = serve([folderWith({ 'a.md': page(8080) })]);
  await configure();
  await Promise.all([send({ type: 'ask', id: 99, question: 'default port' }), send({ type: 'cancel', id: 99 })]);
  expect(await answers()).toEqual(['8080']);
  expect(replies.filter(({ id }) => id).map(({ type, id }) => [type, id])).toEqual([
    ['passages', 1],
    ['result', 1],
  ]);
});

test('a missing folder is named, and works once it is there', async () => {
  const folder = join(folderWith(), 'later');
  const { configure, request, answers, replies } = serve([folder]);
  await configure();
  expect(replies).toEqual([{ type: 'warning', message: expect.stringContaining('does not exist') }]);
  expect(await request({ type: 'report' })).toMatchObject({ type: 'failure' });
  mkdirSync(folder);
  writeFiles(folder, { 'a.md': page(8080) });
  expect(await answers()).toEqual(['8080']);
});
