import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { packageRoot } from '../../src/runtime/package-root';

test('the extension host gets no model, parser or library: only the editor and its messages', async () => {
  const { metafile } = await build({
    absWorkingDir: packageRoot(),
    entryPoints: ['src/extension.ts'],
    platform: 'node',
    external: ['vscode'],
    bundle: true,
    write: false,
    metafile: true,
  });
  const others = Object.keys(metafile.inputs).filter((file) => !/^src\/(editor|protocol)\//.test(file));
  expect(others).toEqual(['src/extension.ts']);
});
