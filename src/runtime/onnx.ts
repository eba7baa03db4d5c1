import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import type * as Ort from 'onnxruntime-node';
import { survivesLoading } from './native-trial';
import { loadModule, vendorPath } from './vendor';

export type GraphInputs = Record<string, { data: Int32Array | Float32Array; dims: number[] }>;
export type GraphOutputs = Record<string, { data: Float32Array; dims: number[] }>;

export interface Graph {
  run(inputs: GraphInputs): Promise<GraphOutputs>;
}

interface Runtime {
  name: 'native' | 'wasm';
  ort: typeof Ort;
  options: Ort.InferenceSession.SessionOptions;
}

/** Every failure also arrives as an exception, so the runtime's own log would only repeat it. */
const FATAL_ONLY = 4;

const BINDING = `onnxruntime-node/bin/napi-v6/${process.platform}/${process.arch}/onnxruntime_binding.node`;

let runtime: Runtime | undefined;

export async function openGraph(bytes: Uint8Array): Promise<Graph> {
  const { ort, options } = loadRuntime();
  const session = await ort.InferenceSession.create(bytes, { ...options, logSeverityLevel: FATAL_ONLY });
  return {
    async run(inputs: GraphInputs): Promise<GraphOutputs> {
      const feeds = Object.entries(inputs).map(([name, { data, dims }]): [string, Ort.Tensor] => [
        name,
        new ort.Tensor(data instanceof Int32Array ? 'int32' : 'float32', data, dims),
      ]);
      const results = await session.run(Object.fromEntries(feeds), { logSeverityLevel: FATAL_ONLY });
      const outputs: GraphOutputs = {};
      for (const [name, { type, data, dims }] of Object.entries(results)) {
        if (type !== 'float32') throw new Error(`The graph's output "${name}" is ${type}, not float32.`);
        outputs[name] = { data: data as Float32Array, dims: [...dims] };
      }
      return outputs;
    },
  };
}

export function onnxRuntimeName(): Promise<'native' | 'wasm'> {
  return Promise.resolve().then(() => loadRuntime().name);
}

function loadRuntime(): Runtime {
  runtime ??= (process.env.ASKDOCS_RUNTIME === 'wasm' ? undefined : loadNative()) ?? loadWasm();
  return runtime;
}

function loadNative(): Runtime | undefined {
  // The native build reports telemetry unless this is set before it loads.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  try {
    if (!survivesLoading(vendorPath(BINDING))) return undefined;
    const ort = loadModule(vendorPath('onnxruntime-node/dist/index.js')) as typeof Ort;
    ort.env.logLevel = 'fatal';
    return {
      name: 'native',
      ort,
      options: {
        executionProviders: ['cpu'],
        intraOpNumThreads: availableParallelism(),
        // Each graph has its own threads; spinning ones would take the cores from the graph that runs next.
        extra: { session: { intra_op: { allow_spinning: '0' }, inter_op: { allow_spinning: '0' } } },
      },
    };
  } catch {
    // No library for this platform, or the system lacks one that it needs.
    return undefined;
  }
}

function loadWasm(): Runtime {
  const ort = loadModule(vendorPath('onnxruntime-web/dist/ort.node.min.js')) as typeof Ort;
  const urlOf = (file: string): string => pathToFileURL(vendorPath(`onnxruntime-web/dist/${file}`)).href;
  ort.env.logLevel = 'fatal';
  // A second thread makes an int8 encoder no faster on wasm.
  ort.env.wasm.numThreads = 1;
  ort.env.wasm.wasmPaths = { mjs: urlOf('ort-wasm-simd-threaded.mjs'), wasm: urlOf('ort-wasm-simd-threaded.wasm') };
  return { name: 'wasm', ort, options: { executionProviders: ['wasm'] } };
}
