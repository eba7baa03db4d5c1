import { basename, relative, sep } from 'node:path';
import { watch, type FSWatcher } from 'chokidar';
import { isDocument } from '../documents/formats';
import { ignoreRuleFor } from './ignore-rule';

export interface Watcher {
  close(): Promise<void>;
}

export interface WatcherEvents {
  /** Something may have changed. It is a hint to look, not a description of the change. */
  changed(): void;
  failed(error: unknown): void;
}

/** Watches the documents under a folder's real path. Resolves once changes are being noticed. */
export async function watchFolder(root: string, events: WatcherEvents): Promise<Watcher> {
  const start = (): Promise<FSWatcher> => {
    const isIgnored = ignoreRuleFor(root);
    const watcher = watch(root, {
      ignoreInitial: true,
      followSymlinks: false,
      ignorePermissionErrors: true,
      ignored: (absolute, stats) => {
        const path = relative(root, absolute).split(sep).join('/');
        if (!path || !stats || basename(path) === '.gitignore') return false;
        return (!stats.isDirectory() && !isDocument(path)) || isIgnored(path, stats.isDirectory());
      },
    });
    watcher.on('error', (error) => {
      events.failed(error);
    });
    watcher.on('all', (_, path) => {
      events.changed();
      if (basename(path) === '.gitignore') restart();
    });
    // chokidar drops a change that follows another within 50 ms, but still passes on the raw event.
    watcher.on('raw', (_, path) => {
      if (path && isDocument(path)) events.changed();
    });
    return new Promise((resolve) =>
      watcher.once('ready', () => {
        resolve(watcher);
      }),
    );
  };

  let running = start();
  /** Other folders may need watching now, and may have changed before the new watcher saw them. */
  function restart(): void {
    running = running.then(async (old) => {
      await old.close();
      const fresh = await start();
      events.changed();
      return fresh;
    });
  }

  await running;
  return { close: async () => (await running).close() };
}
