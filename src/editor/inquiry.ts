import * as vscode from 'vscode';
import type { PanelRequest } from '../protocol/panel-messages';
import type { Place, Result } from '../protocol/result';
import type { AttentionHighlights } from './attention-highlights';
import type { EngineClient } from './engine-client';
import type { Panel } from './panel';
import type { PlaceTracker } from './place-tracker';

export const NO_FOLDER = 'No folder is open. Open a folder of documents, then ask again.';
export const EMPTY_QUESTION = 'Type a question first, such as "how do I change the port".';

/** Carries a question to the engine, and its answer to the panel and the editors. */
export class Inquiry {
  private readonly subscriptions: vscode.Disposable[];
  /** Grows whenever what is shown is replaced, so that late work on an earlier question can tell. */
  private turn = 0;

  constructor(
    private readonly engine: EngineClient,
    private readonly panel: Panel,
    private readonly places: PlaceTracker,
    private readonly highlights: AttentionHighlights,
  ) {
    this.subscriptions = [panel.onRequest((request) => this.serve(request)), panel.onClose(() => this.nextTurn())];
  }

  /** Starts the engine ahead of a question. False when there is no folder to ask. */
  prepare(): boolean {
    const folders = foldersOnDisk();
    if (folders.length > 0) this.engine.start(pathsOf(folders));
    return folders.length > 0;
  }

  ask(typed: string): void {
    const turn = this.nextTurn();
    const folders = foldersOnDisk();
    const asked = { question: typed.trim(), folders: folders.map(({ name }) => name) };
    this.panel.reveal();
    if (folders.length === 0 || asked.question === '') {
      this.panel.show({ ...asked, phase: 'failed', message: folders.length === 0 ? NO_FOLDER : EMPTY_QUESTION });
      return;
    }

    const present = async (result: Result): Promise<void> => {
      const unsaved = await this.places.track(placesIn(result));
      if (turn !== this.turn) return;
      this.highlights.show(result);
      this.panel.show({ ...asked, phase: 'answered', result, unsaved });
    };

    this.places.reset(folders.map(({ uri }) => uri));
    this.panel.show({ ...asked, phase: 'reading', passages: [] });
    this.engine.ask(pathsOf(folders), asked.question, (reply) => {
      if (turn !== this.turn) return;
      if (reply.type === 'passages') this.panel.show({ ...asked, phase: 'reading', passages: reply.passages });
      else if (reply.type === 'failure') this.panel.show({ ...asked, phase: 'failed', message: reply.message });
      else void present(reply.result);
    });
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private nextTurn(): number {
    this.highlights.clear();
    return ++this.turn;
  }

  private serve(request: PanelRequest): void {
    if (request.type === 'ask') this.ask(request.question);
    else if (request.type === 'open') void this.open(request.place);
    else if (request.type === 'copy') void vscode.env.clipboard.writeText(request.text);
  }

  private async open(place: Place): Promise<void> {
    try {
      const { document, range } = await this.places.locate(place);
      await vscode.window.showTextDocument(document, { selection: range, viewColumn: this.panel.otherColumn() });
    } catch {
      // The file's name is left out: a notification would turn link syntax in it into a link.
      await vscode.window.showWarningMessage('That file cannot be opened. If it has moved, ask again to find it.');
    }
  }
}

function foldersOnDisk(): vscode.WorkspaceFolder[] {
  return vscode.workspace.workspaceFolders?.filter(({ uri }) => uri.scheme === 'file') ?? [];
}

function pathsOf(folders: vscode.WorkspaceFolder[]): string[] {
  return folders.map(({ uri }) => uri.fsPath);
}

function placesIn({ answers, hops }: Result): Place[] {
  return [...answers.flatMap(({ evidence, via }) => [evidence, ...via]), ...hops.flatMap(({ memories }) => memories)];
}
