import { setTimeout } from 'node:timers/promises';
import type { LiveFolder } from './live-folder';
import type { Parsed } from './parse-file';
import { THREADS, type ParserPool } from './parser-pool';
import type { Found } from './scan';

/** How far parsing may run ahead of the file whose turn it is. It bounds memory, and the delay of a pause. */
const AHEAD = { files: 32, bytes: 2 ** 20 };
/** File times move in ticks. A second save within the tick of the first would leave the stamp as it was. */
const TICK_MS = 20;

interface Job {
  folder: LiveFolder;
  found: Found;
}

const bytesOf = (jobs: Job[]): number => jobs.reduce((sum, { found }) => sum + found.size, 0);

/** The files to parse. They come out in order, so that two processes that index one folder write the same segments. */
export class ParseQueue {
  /** The next is last. */
  private readonly stack: Job[] = [];
  private readonly started: (Job & { parsed: Promise<Parsed> })[] = [];
  private backlog = 0;

  constructor(private readonly pool: ParserPool) {}

  /** They go first, so that a file that was just saved does not wait for a long first indexing. */
  add(folder: LiveFolder, files: Found[]): void {
    for (const found of files.toReversed()) {
      this.stack.push({ folder, found });
      this.backlog += found.size;
    }
  }

  /** The next parsed file. Undefined when none is left or, unless `startMore`, when none has been started. */
  async next(startMore: boolean): Promise<(Job & { parsed: Parsed }) | undefined> {
    while (startMore && this.hasRoom()) {
      const job = this.stack.pop();
      if (!job) break;
      if (job.folder.awaits(job.found)) this.started.push({ ...job, parsed: this.parse(job, this.backlog) });
      this.backlog -= job.found.size;
    }
    const job = this.started.shift();
    return job && { ...job, parsed: await job.parsed };
  }

  private hasRoom(): boolean {
    const { length } = this.started;
    return length < THREADS || (length < AHEAD.files && bytesOf(this.started) < AHEAD.bytes);
  }

  private async parse({ folder: { root }, found: { file, size, changed } }: Job, backlog: number): Promise<Parsed> {
    if (Math.abs(Date.now() - changed) < TICK_MS) await setTimeout(TICK_MS);
    return this.pool.parse({ root, file, size }, backlog);
  }
}
