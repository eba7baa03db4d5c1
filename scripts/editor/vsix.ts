import { copyFile, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createVSIX, listFiles, PackageManager } from '@vscode/vsce';
import { packageRoot } from '../../src/runtime/package-root';
import { nativeFiles, THIS_PLATFORM } from '../build/vendor';

/** The package without a native runtime, which the Marketplace gives to every platform that has none of its own. */
export const UNIVERSAL = 'universal';

/** Packs what is built, with the platform's native runtime in place of this machine's. */
export async function writeVsix(path: string, platform = THIS_PLATFORM): Promise<void> {
  const root = packageRoot();
  const native = nativeFiles(root, platform);
  const listed = await listFiles({ cwd: root, packageManager: PackageManager.None });
  const portable = listed.filter((file) => native.length > 0 || !file.startsWith('dist/vendor/onnxruntime-node/'));

  const stage = await mkdtemp(join(tmpdir(), 'askdocs-vsix-'));
  const add = async (from: string, to = from): Promise<void> => {
    await mkdir(dirname(join(stage, to)), { recursive: true });
    await copyFile(join(root, from), join(stage, to));
  };
  try {
    await Promise.all([
      ...portable.map((file) => add(file)),
      ...native.map((file) => add(`node_modules/${file}`, `dist/vendor/${file}`)),
    ]);
    await writeFile(join(stage, '.vscodeignore'), '.vscodeignore\n');
    await createVSIX({
      cwd: stage,
      packagePath: path,
      target: native.length > 0 ? platform : undefined,
      dependencies: false,
      // Without a public repository, the README's relative links have no address to be rewritten to.
      allowMissingRepository: true,
      rewriteRelativeLinks: false,
    });
  } finally {
    await rm(stage, { recursive: true, force: true });
  }
}
