import { createVSIX } from '@vscode/vsce';
import { packageRoot } from '../../src/runtime/package-root';

/** Packs what is built. It installs anywhere: native on the platform that built it, and on wasm elsewhere. */
export async function writeVsix(path: string): Promise<void> {
  await createVSIX({
    cwd: packageRoot(),
    packagePath: path,
    dependencies: false,
    // Without a public repository, the README's relative links have no address to be rewritten to.
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
}
