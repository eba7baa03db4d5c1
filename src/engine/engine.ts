import { loadAnswerer, type Answerer } from '../answer/answerer';
import { checkQuestion, type AskOptions } from '../answer/ask';
import type { IndexReport, Result } from '../protocol/result';
import { messageOf, UsageError, UserError } from '../protocol/user-error';
import { bundledModelFolder } from '../storage/model-folder';
import { resolveFolder } from '../workspace/scan';
import { watchFolder, type Watcher } from '../workspace/watcher';
import { Workspace, type WorkspaceOptions } from '../workspace/workspace';

export interface EngineOptions extends WorkspaceOptions {
  /** A model's folder. Default: the bundled model. */
  model?: string;
  /** Whether later changes to the files count. */
  watch?: boolean;
}

/** Changes come in bursts; the index is brought up to date when one has been over for this long. */
const QUIET_MS = 300;

function noDocuments({ skipped: [first] }: IndexReport): UserError {
  const cause = first ? ` "${first.file}" was skipped: ${first.reason}` : '';
  return new UserError(
    `No documents with text were found. Choose a folder with .md, .rst or .txt files that .gitignore does not exclude.${cause}`,
  );
}

/** The one facade that the editor's process and the command line use. */
export class Engine {
  private answerer?: Answerer;
  private report?: IndexReport;
  private stale = true;
  /** False once a watcher has failed: from then on the folders are checked before every question. */
  private trustWatchers = true;
  private readonly watchers: Watcher[] = [];
  private timer?: NodeJS.Timeout;
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly workspace: Workspace,
    private readonly options: EngineOptions,
  ) {}

  static async open(folders: string[], options: EngineOptions = {}): Promise<Engine> {
    if (!folders.length) throw new UsageError('No folder is open. Open the folder that holds your documents.');
    const roots = await Promise.all(folders.map(resolveFolder));
    const engine = new Engine(new Workspace(roots, options), options);
    for (const root of options.watch ? roots : []) await engine.watch(root);
    return engine;
  }

  /** Brings the index up to date, and reports on the last time that it had to be. */
  status(): Promise<IndexReport> {
    return this.inTurn(() => this.refresh());
  }

  ask(question: string, options?: AskOptions): Promise<Result> {
    return this.inTurn(async () => {
      checkQuestion(question);
      const report = await this.refresh();
      if (!report.memories) throw noDocuments(report);
      this.answerer ??= await loadAnswerer(this.options.model ?? bundledModelFolder());
      return this.answerer(this.workspace.corpus, question, options);
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.watchers.map((watcher) => watcher.close()));
    clearTimeout(this.timer);
    await this.queue;
  }

  private async watch(root: string): Promise<void> {
    const changed = (): void => {
      this.stale = true;
      clearTimeout(this.timer);
      // A failure here shows at the next question, which tries again.
      this.timer = setTimeout(() => void this.status().catch(() => undefined), QUIET_MS);
    };
    const failed = (error: unknown): void => {
      if (this.trustWatchers)
        this.options.warn?.(`Files cannot be watched, so they are checked before each question: ${messageOf(error)}`);
      this.trustWatchers = false;
    };
    this.watchers.push(await watchFolder(root, { changed, failed }));
  }

  private async refresh(): Promise<IndexReport> {
    if (this.report && !this.stale && this.trustWatchers) return this.report;
    // Cleared first, so that a change during the scan, or a failure of it, leads to another.
    [this.stale, this.report] = [false, undefined];
    return (this.report = await this.workspace.refresh());
  }

  /** Questions and index updates take turns, so that no answer sees half an update. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => undefined);
    return result;
  }
}
