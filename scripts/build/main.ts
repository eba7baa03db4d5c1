import { chmod } from 'node:fs/promises';
import { join } from 'node:path';
import { build, type BuildOptions } from 'esbuild';
import { packageRoot } from '../../src/runtime/package-root';
import { writeNotices } from './notices';
import { copyBinaries, vendorBundle } from './vendor';

const root = packageRoot();
// TensorFlow.js loads node-fetch only to download a model, which never happens here.
const forNode: BuildOptions = { platform: 'node', format: 'cjs', target: 'node20', external: ['node-fetch', 'vscode'] };

const bundles: BuildOptions[] = [
  { ...forNode, entryPoints: { cli: 'src/cli/main.ts' }, banner: { js: '#!/usr/bin/env node' } },
  { ...forNode, entryPoints: { engine: 'src/engine/process.ts' } },
  { ...forNode, entryPoints: { extension: 'src/extension.ts' } },
  { ...forNode, ...vendorBundle },
  { platform: 'browser', format: 'iife', target: 'es2022', entryPoints: { webview: 'webview/main.ts' }, minify: true },
];

const results = await Promise.all(
  bundles.map((options) =>
    build({ ...options, absWorkingDir: root, outdir: 'dist', bundle: true, metafile: true, legalComments: 'none' }),
  ),
).catch(() => process.exit(1)); // esbuild has printed the errors.

await chmod(join(root, 'dist', 'cli.js'), 0o755);
await copyBinaries(root);
await writeNotices(
  root,
  results.flatMap(({ metafile }) => Object.keys(metafile.inputs)),
);
