import * as vscode from 'vscode';
import { UserError } from '../protocol/user-error';
import { EngineClient, type Call, type CallOptions, type Ending, type EngineHost, type Notice } from './engine-client';
import { foldersOnDisk, NO_FOLDER } from './folders';
import { engineSettings } from './settings';
import { UnsavedEdits } from './unsaved-edits';

/** An engine that follows this window's folders, settings and unsaved edits. Nothing runs until it is first needed. */
export class WorkspaceEngine {
  private running: { client: EngineClient; unsaved: UnsavedEdits } | undefined;
  private paused = false;
  private readonly notices = new vscode.EventEmitter<Notice>();
  readonly onNotice = this.notices.event;
  private readonly subscriptions = [
    this.notices,
    vscode.workspace.onDidChangeConfiguration(() => this.configure()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => this.configure()),
    vscode.workspace.onDidChangeWorkspaceFolders(() => this.moveToNewFolders()),
  ];

  constructor(private readonly host: EngineHost) {}

  /** Starts the engine ahead of a request. False when there is no folder to read. */
  prepare(): boolean {
    const paths = foldersOnDisk().map(({ uri }) => uri.fsPath);
    if (paths.length === 0) return false;
    if (!this.running) {
      const client = new EngineClient(this.host, paths, (notice) => this.notices.fire(notice));
      this.running = { client, unsaved: new UnsavedEdits(client) };
      this.configure();
    }
    this.running.unsaved.send();
    this.running.client.start();
    return true;
  }

  /** Rejects with a message for the user. */
  async call<C extends Call>(call: C, options?: CallOptions): Promise<Ending<C>> {
    this.prepare();
    if (!this.running) throw new UserError(NO_FOLDER);
    return this.running.client.call(call, options);
  }

  pause(paused: boolean): void {
    this.paused = paused;
    if (!this.prepare()) throw new UserError(NO_FOLDER);
    this.configure();
  }

  dispose(): void {
    this.running?.client.stop('The engine was stopped.');
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private configure(): void {
    this.running?.client.tell('configure', { type: 'configure', settings: engineSettings(foldersOnDisk()) });
    this.running?.client.tell('pause', { type: 'pause', paused: this.paused });
  }

  private moveToNewFolders(): void {
    if (!this.running) return;
    this.running.client.stop("The workspace's folders changed. Try again.");
    this.running = undefined;
    this.notices.fire({ type: 'progress', done: 0, total: 0, paused: this.paused });
    this.prepare();
  }
}
