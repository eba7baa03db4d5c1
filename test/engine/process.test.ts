import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packageRoot } from '../../src/runtime/package-root';
import { folderWith, writeFiles } from '../fixtures';
import { eventually, notes } from '../workspace/open';

async function startEngine(folders, store) {
  const [child, replies] = [fork(join(packageRoot(), 'dist', 'engine.js'), folders, { execArgv: [] }), []];
  onTestFinished(() => void child.kill());
  child.on('message', (reply) => replies.push(reply));
  child.send({ type: 'configure', settings: { include: [], exclude: [], followLinks: false, store } });
  child.send({ type: 'report', id: 1 });
  const last = (type) => replies.findLast((reply) => reply.type === type);
  await eventually(() => last('report') && last('progress')?.done === last('progress')?.total).toBe(true);
  child.send({ type: 'report', id: 2 });
  await eventually(() => last('report').id).toBe(2);
  return { child, report: last('report').report };
}

test('an engine that follows a killed one parses only what changed, and drops a root that was removed', async () => {
  const [first, second, store] = [folderWith(notes('README.md')), folderWith(notes('README.md', 'a.md')), folderWith()];
  const killed = await startEngine([first, second], store);
  expect(killed.report).toMatchObject({ files: 3, parsed: 3 });
  killed.child.kill('SIGKILL');
  await once(killed.child, 'exit');
  writeFiles(second, { 'a.md': 'Changed meanwhile.' });

  const { child, report } = await startEngine([second], store);
  expect(report).toMatchObject({ files: 2, parsed: 1 });
  child.disconnect();
  expect(await once(child, 'exit')).toEqual([0, null]);
});
