import * as vscode from 'vscode';
import type { PanelRequest, PanelState } from '../protocol/panel-messages';
import { showingFailures } from './commands';
import { panelPage } from './panel-page';

const VIEW_TYPE = 'askDocuments.panel';

type RequestOf<Type> = Extract<PanelRequest, { type: Type }>;

/** The editor's end of the webview. */
export class Panel {
  private view: vscode.WebviewPanel | undefined;
  private readonly state: PanelState = {
    folders: [],
    currentFile: null,
    history: [],
    indexing: { done: 0, total: 0, paused: false },
    outcome: { phase: 'idle' },
    training: { phase: 'none' },
  };
  private readonly requests = new vscode.EventEmitter<PanelRequest>();
  private readonly closings = new vscode.EventEmitter<void>();
  readonly onClose = this.closings.event;
  private readonly subscriptions = [
    this.requests,
    this.closings,
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel: (view) => {
        this.adopt(view);
        return Promise.resolve();
      },
    }),
    this.on('ready', () => this.show(this.state)),
    this.on('copy', ({ text }) => vscode.env.clipboard.writeText(text)),
    this.on('run', ({ command }) => vscode.commands.executeCommand(`askDocuments.${command}`)),
    this.on('openFolder', () => vscode.commands.executeCommand('vscode.openFolder')),
  ];

  constructor(private readonly extension: vscode.Uri) {}

  get isVisible(): boolean {
    return this.view?.visible ?? false;
  }

  on<Type extends PanelRequest['type']>(type: Type, serve: (request: RequestOf<Type>) => unknown): vscode.Disposable {
    return this.requests.event((request) => {
      if (request.type === type) void showingFailures(() => serve(request as RequestOf<Type>));
    });
  }

  reveal(): void {
    if (!this.view) {
      const options = { enableFindWidget: true };
      this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, 'Ask Documents', vscode.ViewColumn.Beside, options));
    } else if (!this.view.active) {
      this.view.reveal();
    }
  }

  show(parts: Partial<PanelState>): void {
    Object.assign(this.state, parts);
    void this.view?.webview.postMessage(parts);
  }

  /** A column in which a document opens without covering the panel. */
  otherColumn(): vscode.ViewColumn {
    const columns = vscode.window.tabGroups.all.map(({ viewColumn }) => viewColumn);
    return columns.find((column) => column !== this.view?.viewColumn) ?? vscode.ViewColumn.Beside;
  }

  /** The view stays, for the editor to restore after a reload. */
  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private adopt(view: vscode.WebviewPanel): void {
    // A tab from before a reload is restored only when it comes to the front, by when another may have been made.
    if (this.view) {
      view.dispose();
      this.view.reveal();
      return;
    }
    this.view = view;
    const { webview } = view;
    const inExtension = (path: string): vscode.Uri => vscode.Uri.joinPath(this.extension, path);
    view.iconPath = inExtension('media/icon.png');
    view.onDidDispose(() => {
      this.view = undefined;
      this.closings.fire();
    });
    webview.options = { enableScripts: true, localResourceRoots: ['dist', 'media'].map(inExtension) };
    webview.onDidReceiveMessage((request: PanelRequest) => this.requests.fire(request));
    webview.html = panelPage((path) => webview.asWebviewUri(inExtension(path)).toString(), webview.cspSource);
  }
}
