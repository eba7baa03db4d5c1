// Lets `npm start`, `npm test`, `npm pack` and the like work in a fresh clone. Plain JavaScript: nothing is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const readJson = (...path) => JSON.parse(readFileSync(join(root, ...path), 'utf8'));
const locked = readJson('package-lock.json').packages;

function isInstalled(name) {
  const folder = `node_modules/${name}`;
  if (!existsSync(join(root, folder, 'package.json'))) return false;
  return readJson(folder, 'package.json').version === locked[folder]?.version;
}

if (!Object.keys(readJson('package.json').devDependencies).every(isInstalled)) {
  // npm's report goes to standard error, which keeps standard output for the answer.
  const options = { cwd: root, shell: true, stdio: ['inherit', 2, 2] };
  process.exitCode = spawnSync('npm ci --include=dev --no-audit --no-fund', options).status ?? 1;
}
