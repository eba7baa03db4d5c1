import { join } from 'node:path';
import { name, version } from '../package.json';
import { packageRoot } from '../src/runtime/package-root';
import { writeVsix } from './editor/vsix';

await writeVsix(join(packageRoot(), `${name}-${version}.vsix`));
