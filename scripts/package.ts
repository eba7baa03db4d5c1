// npm run package [-- PLATFORM...]: writes a .vsix for each platform that is named, or for all of them.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { name, version } from '../package.json';
import { packageRoot } from '../src/runtime/package-root';
import { nativePlatforms } from './build/vendor';
import { UNIVERSAL, writeVsix } from './editor/vsix';

const MOST_BYTES = 100e6;

const all = [...nativePlatforms(packageRoot()), UNIVERSAL];
const named = process.argv.slice(2);
if (named.some((platform) => !all.includes(platform))) {
  console.error(`Name any of these platforms, or none for all: ${all.join(', ')}.`);
  process.exit(2);
}

for (const platform of named.length > 0 ? named : all) {
  const path = join(packageRoot(), `${name}-${version}-${platform}.vsix`);
  await writeVsix(path, platform);
  if (statSync(path).size >= MOST_BYTES) {
    console.error(`${path} is over ${MOST_BYTES / 1e6} MB.`);
    process.exitCode = 1;
  }
}
