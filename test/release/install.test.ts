import { execSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { packageRoot } from '../../src/runtime/package-root';
import { askdocs } from '../cli/askdocs';
import { folderWith } from '../fixtures';
import { expectEveryFormat } from './every-format';
import { expectAnswer } from './installed';

/** Offline and with an empty cache, so that the optional dependency's download fails. */
function npm(cwd, command) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name));
  const env = { ...Object.fromEntries(inherited), npm_config_offline: 'true', npm_config_cache: folderWith() };
  return execSync(`npm ${command}`, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}

test('installed from npm pack, with the optional download failing, askdocs answers natively', () => {
  // A copy without `prepare`, which would rewrite dist/ under the other tests.
  const source = folderWith({ 'package.json': JSON.stringify({ ...manifest, scripts: {} }) });
  for (const name of ['.npmignore', 'LICENSE', 'dist', 'docs', 'model', 'src']) {
    cpSync(join(packageRoot(), name), join(source, name), { recursive: true });
  }
  const [{ filename, files }] = JSON.parse(npm(source, 'pack --json'));
  const needed = /^(package\.json|LICENSE|dist\/.*|model\/[^/]*)$/;
  expect(files.map(({ path }) => path).filter((path) => !needed.test(path))).toEqual([]);

  const project = folderWith({ 'package.json': '{}', [filename]: readFileSync(join(source, filename)) });
  npm(project, `install ${filename}`);
  expect(existsSync(join(project, 'node_modules/@tensorflow/tfjs-node'))).toBe(false);
  expect(npm(project, 'exec -- askdocs --version').trim()).toBe(manifest.version);
  const cli = join(project, 'node_modules', manifest.name, manifest.bin.askdocs);
  expectAnswer(cli, 'native');
  expectEveryFormat((args) => askdocs(args, {}, { cli }));
});

test('the lock file names no registry', () => {
  expect(readFileSync(join(packageRoot(), 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});
