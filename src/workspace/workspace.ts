import { join } from 'node:path';
import envPaths from 'env-paths';
import type { Document } from '../documents/document';
import { Corpus } from '../memory/corpus';
import type { IndexReport } from '../protocol/result';
import { messageOf } from '../protocol/user-error';
import { readCache, writeCache } from '../storage/cache-file';
import { sha256 } from '../storage/model-folder';
import { readDocument } from './read-document';
import { scan } from './scan';

/** Raise it whenever a reader's output changes: stored documents of another version are read anew. */
const INDEX_VERSION = 'documents 1';

/** What was read from each file of a folder, and the file's stamp at that time. */
type Entries = Map<string, { stamp: string; document: Document }>;

export interface WorkspaceOptions {
  /** Where parsed documents are kept between runs. Default: the user's cache folder. */
  store?: string;
  warn?: (message: string) => void;
}

/** The documents of some folders, in a corpus that `refresh` brings into line with the disk. */
export class Workspace {
  readonly corpus = new Corpus();
  private readonly entries = new Map<string, Entries>();

  /** `roots` are real paths. */
  constructor(
    readonly roots: string[],
    private readonly options: WorkspaceOptions = {},
  ) {}

  /** Reads the files that are new or changed, and forgets those that are gone. Calls must not overlap. */
  async refresh(): Promise<IndexReport> {
    const report: IndexReport = { files: 0, parsed: 0, memories: 0, skipped: [] };
    for (const [position, root] of this.roots.entries()) {
      await this.refreshRoot(root, this.roots.length > 1 ? position : undefined, report);
    }
    return { ...report, memories: this.corpus.countMemories() };
  }

  private async refreshRoot(root: string, position: number | undefined, report: IndexReport): Promise<void> {
    const path = join(
      this.options.store ?? envPaths('ask-documents', { suffix: '' }).cache,
      'index',
      sha256(root).slice(0, 24),
    );
    const indexed = this.entries.get(root);
    const known = indexed ?? ((await readCache(path, INDEX_VERSION)) as Entries | undefined);
    const { found, skipped } = await scan(root);
    const current: Entries = new Map();
    for (const candidate of found) {
      const { file, stamp } = candidate;
      const kept = known?.get(file);
      if (kept?.stamp === stamp) {
        current.set(file, kept);
        continue;
      }
      const reading = await readDocument(root, candidate);
      if ('reason' in reading) {
        skipped.push({ file, reason: reading.reason });
      } else {
        current.set(file, { stamp, document: reading.document });
        report.parsed++;
      }
    }

    for (const [file, entry] of indexed ?? []) {
      if (current.get(file) !== entry) this.corpus.remove(entry.document);
    }
    for (const [file, entry] of current) {
      if (indexed?.get(file) !== entry) this.corpus.add(Object.assign(entry.document, { root: position }));
    }
    this.entries.set(root, current);
    report.files += current.size;
    report.skipped.push(...skipped);

    if (current.size === (known?.size ?? 0) && [...current].every(([file, entry]) => known?.get(file) === entry))
      return;
    await writeCache(path, INDEX_VERSION, current).catch((error: unknown) => {
      this.options.warn?.(
        `The index could not be saved, so the next start will read every file again: ${messageOf(error)}`,
      );
    });
  }
}
