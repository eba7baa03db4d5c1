import { afterEach, describe, expect, it, vi } from 'vitest';
import { addingGraph } from './adding-graph';

const hasNativeBuild = !(process.platform === 'darwin' && process.arch === 'x64');

async function expectToAddOn(runtime: string) {
  const { onnxRuntimeName, openGraph } = await import('../../src/runtime/onnx');
  const graph = await openGraph(addingGraph);
  const outputs = await graph.run({
    ids: { data: Int32Array.of(1, 2), dims: [1, 2] },
    x: { data: Float32Array.of(0.5, 0.25), dims: [1, 2] },
  });
  expect(await onnxRuntimeName()).toBe(runtime);
  expect([...outputs.y.data]).toEqual([1.5, 2.25]);
  expect(outputs.y.dims).toEqual([1, 2]);
}

afterEach(() => {
  vi.unstubAllEnvs();
  vi.doUnmock('../../src/runtime/vendor');
  vi.resetModules();
});

describe('ONNX Runtime', () => {
  it.runIf(hasNativeBuild)('runs natively, with telemetry off', async () => {
    vi.stubEnv('ASKDOCS_RUNTIME', undefined);
    await expectToAddOn('native');
    expect(process.env.ORT_DISABLE_TELEMETRY).toBe('1');
  });

  it('runs on wasm when told to', async () => {
    vi.stubEnv('ASKDOCS_RUNTIME', 'wasm');
    await expectToAddOn('wasm');
  });

  it('runs on wasm when the native library is missing', async () => {
    vi.doMock('../../src/runtime/vendor', async (original) => {
      const vendor = await original<typeof import('../../src/runtime/vendor')>();
      const vendorPath = (file: string) => vendor.vendorPath(file.replace('onnxruntime-node', 'missing'));
      return { ...vendor, vendorPath };
    });
    await expectToAddOn('wasm');
  });

  it('rejects a damaged graph', async () => {
    const { openGraph } = await import('../../src/runtime/onnx');
    await expect(openGraph(addingGraph.slice(0, 30))).rejects.toThrow();
  });
});
