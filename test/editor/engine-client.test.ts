import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { EngineClient, type CallOptions, type Notice } from '../../src/editor/engine-client';

let scratch: string;
let client: EngineClient;
let needsWasm: boolean;
let notices: Notice[];

beforeEach(() => {
  // A copy, so that a core dump lands outside the project.
  scratch = mkdtempSync(join(tmpdir(), 'askdocs-client-'));
  const script = join(scratch, 'engine.cjs');
  copyFileSync(join(__dirname, 'scripted-engine.cjs'), script);
  vi.stubEnv('ASKDOCS_RUNTIME', undefined);
  [needsWasm, notices] = [false, []];
  const host = {
    script,
    log: () => undefined,
    needsWasm: () => needsWasm,
    rememberNeedsWasm: () => (needsWasm = true),
  };
  client = new EngineClient(host, ['/a', '/b c'], (notice) => notices.push(notice));
});

afterEach(() => {
  client.stop('The test is over.');
  vi.unstubAllEnvs();
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

const ask = async (question: string, options?: CallOptions) =>
  (await client.call({ type: 'ask', question }, options)).result;

describe('the engine client', () => {
  it('gives each of several callers its own replies', async () => {
    const onInterim = vi.fn();
    const results = await Promise.all([ask('one', { onInterim }), ask('two')]);
    expect(results).toMatchObject([{ question: 'one', folders: ['/a', '/b c'] }, { question: 'two' }]);
    expect(onInterim).toHaveBeenCalledOnce();
    await expect(ask('fail')).rejects.toThrow('Ask something else.');
  });

  it('tells the engine of a cancelled question', async () => {
    const turn = new AbortController();
    const cancelled = ask('never', { signal: turn.signal });
    turn.abort();
    await expect(cancelled).rejects.toThrow('Cancelled');
    expect(await ask('next')).toMatchObject({ told: [{ type: 'cancel', id: 1 }] });
  });

  it('sends a standing message only when it is news', async () => {
    client.start();
    for (const paused of [true, true, false]) client.tell('pause', { type: 'pause', paused });
    expect(await ask('one')).toMatchObject({ told: [{ paused: true }, { paused: false }] });
  });

  it('says that the engine stopped, and restarts it with all that it was told', async () => {
    client.tell('edit', { type: 'unsaved', file: 'a.md', text: 'new' });
    await expect(ask('exit')).rejects.toThrow(/exit code 3.*try again/);
    expect(notices).toMatchObject([{ type: 'stopped' }]);
    expect(await ask('again')).toMatchObject({ question: 'again', told: [{ text: 'new' }] });
  });

  it.skipIf(process.platform === 'win32')('answers on wasm when the native runtime kills the process', async () => {
    expect(await ask('need AVX')).toMatchObject({ question: 'need AVX' });
    expect(needsWasm).toBe(true);
    expect(notices).toEqual([]);
  });
});
