import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { EngineClient } from '../../src/editor/engine-client';

let scratch: string;
let client: EngineClient;
const rememberNeedsWasm = vi.fn();

beforeEach(() => {
  // A copy, so that a core dump lands outside the project.
  scratch = mkdtempSync(join(tmpdir(), 'askdocs-client-'));
  const script = join(scratch, 'engine.cjs');
  copyFileSync(join(__dirname, 'scripted-engine.cjs'), script);
  vi.stubEnv('ASKDOCS_RUNTIME', undefined);
  client = new EngineClient({ script, log: () => undefined, needsWasm: false, rememberNeedsWasm });
});

afterEach(() => {
  client.dispose();
  vi.unstubAllEnvs();
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

function ask(question: string, folders = ['/a']) {
  return new Promise<Record<string, unknown>>((resolve) => {
    client.ask(folders, question, (reply) => {
      if (reply.type !== 'passages') resolve({ ...(reply.type === 'result' ? reply.result : reply) });
    });
  });
}

describe('the engine client', () => {
  it('keeps one process until the folders change', async () => {
    const { pid } = await ask('one');
    expect(await ask('two')).toMatchObject({ pid });
    expect(await ask('three', ['/a', '/b c'])).toMatchObject({ folders: ['/a', '/b c'] });
  });

  it('drops the replies to a superseded question', async () => {
    const onReply = vi.fn();
    client.ask(['/a'], 'old', onReply);
    expect(await ask('new')).toMatchObject({ question: 'new' });
    expect(onReply).not.toHaveBeenCalled();
  });

  it('says that the engine stopped, and restarts it for the next question', async () => {
    expect((await ask('exit')).message).toMatch(/exit code 3.*Ask again/);
    expect(await ask('again')).toMatchObject({ question: 'again' });
  });

  it.skipIf(process.platform === 'win32')('answers on wasm when the native runtime kills the process', async () => {
    expect(await ask('need AVX')).toMatchObject({ question: 'need AVX' });
    expect(rememberNeedsWasm).toHaveBeenCalledOnce();
  });
});
