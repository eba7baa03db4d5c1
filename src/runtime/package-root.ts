import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The folder that holds `model/` and `dist/`. Searched for, as this code runs from source and from bundles alike. */
export function packageRoot(): string {
  let folder = __dirname;
  while (!existsSync(join(folder, 'package.json'))) {
    const parent = dirname(folder);
    if (parent === folder) throw new Error('The installation has lost its package.json. Install Ask Documents again.');
    folder = parent;
  }
  return folder;
}
