// Builds @tensorflow/tfjs-node against conda-forge's libtensorflow, for machines where its own download fails.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { optionalDependencies } from '../package.json';
import { packageRoot } from '../src/runtime/package-root';
import { findProgram } from './find-program';

const PACKAGE = '@tensorflow/tfjs-node';
const LIBRARY = 'libtensorflow=2.19.1=cpu*';

const conda = findProgram('micromamba', 'mamba', 'conda');
if (process.platform !== 'linux' || !conda) {
  console.error('This build needs Linux, a C++ compiler, and micromamba, mamba or conda on PATH.');
  process.exit(1);
}

function run(cwd: string, program: string, args: string[], env: NodeJS.ProcessEnv = {}): void {
  execFileSync(program, args, { cwd, stdio: ['ignore', 2, 2], env: { ...process.env, ...env } });
}

function link(target: string, path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  rmSync(path, { recursive: true, force: true });
  symlinkSync(target, path);
}

// Apart from node_modules, so that `npm ci` costs only the last step, the link.
const folder = join(packageRoot(), '.cache', 'tfjs-node');
const [prefix, built] = [join(folder, 'libtensorflow'), join(folder, 'node_modules', PACKAGE)];
const lib = join(prefix, 'lib');
mkdirSync(folder, { recursive: true });

if (!existsSync(join(lib, 'libtensorflow.so'))) {
  run(folder, conda, ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', LIBRARY]);
}
if (!existsSync(join(built, 'lib', 'napi-v8', 'tfjs_binding.node'))) {
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ dependencies: optionalDependencies }));
  run(folder, 'npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund']);
  link(lib, join(built, 'deps', 'lib'));
  for (const headers of ['tensorflow', 'tsl', 'xla']) {
    link(join(prefix, 'include', headers), join(built, 'deps', 'include', headers));
  }
  run(built, 'npm', ['exec', '--no', '--', 'node-pre-gyp', 'rebuild', '--build-from-source'], {
    // The running Node's own headers, which would otherwise be downloaded.
    npm_config_nodedir: dirname(dirname(process.execPath)),
  });
}
link(built, join(packageRoot(), 'node_modules', PACKAGE));
console.log(`export LD_LIBRARY_PATH=${JSON.stringify(lib)}`);
