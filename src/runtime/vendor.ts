import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { packageRoot } from './package-root';

/**
 * Where a file of a runtime's package is. An installed copy has no `node_modules`, so the build puts these files
 * beside the bundles, in `vendor/`, under the paths that they have in their packages.
 */
export function vendorPath(packageFile: string): string {
  const vendor = join(__dirname, 'vendor');
  return join(existsSync(vendor) ? vendor : join(packageRoot(), 'node_modules'), packageFile);
}

const requireFromRoot = (): NodeJS.Require => createRequire(join(packageRoot(), 'package.json'));

export const resolveModule = (nameOrPath: string): string => requireFromRoot().resolve(nameOrPath);

/** Loads a module at run time, out of the bundler's sight. */
export const loadModule = (nameOrPath: string): unknown => requireFromRoot()(nameOrPath);
