import { build } from 'esbuild';
import { packageRoot } from '../../src/runtime/package-root';

/** The source files whose code the extension host loads. */
export async function extensionInputs(): Promise<string[]> {
  const { metafile } = await build({
    absWorkingDir: packageRoot(),
    entryPoints: ['src/extension.ts'],
    platform: 'node',
    external: ['vscode'],
    bundle: true,
    write: false,
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}
