import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { PanelRequest, PanelState } from '../protocol/panel-messages';

/** The editor's end of the webview. */
export class Panel {
  private view: vscode.WebviewPanel | undefined;
  private state: PanelState | undefined;
  private readonly requests = new vscode.EventEmitter<PanelRequest>();
  private readonly closings = new vscode.EventEmitter<void>();
  readonly onRequest = this.requests.event;
  readonly onClose = this.closings.event;

  constructor(private readonly extension: vscode.Uri) {}

  reveal(): void {
    if (!this.view) this.view = this.create();
    else if (!this.view.active) this.view.reveal();
  }

  show(state: PanelState): void {
    this.state = state;
    void this.view?.webview.postMessage(state);
  }

  /** A column in which a document opens without covering the panel. */
  otherColumn(): vscode.ViewColumn {
    const columns = vscode.window.tabGroups.all.map(({ viewColumn }) => viewColumn);
    return columns.find((column) => column !== this.view?.viewColumn) ?? vscode.ViewColumn.Beside;
  }

  dispose(): void {
    this.view?.dispose();
    this.requests.dispose();
    this.closings.dispose();
  }

  private create(): vscode.WebviewPanel {
    const view = vscode.window.createWebviewPanel('askDocuments.panel', 'Ask Documents', vscode.ViewColumn.Beside, {
      enableScripts: true,
      enableFindWidget: true,
      localResourceRoots: ['dist', 'media'].map((folder) => vscode.Uri.joinPath(this.extension, folder)),
    });
    view.webview.onDidReceiveMessage((request: PanelRequest) => {
      // The page loads anew each time that its tab comes back into view.
      if (request.type === 'ready' && this.state) this.show(this.state);
      else this.requests.fire(request);
    });
    view.onDidDispose(() => {
      this.view = undefined;
      this.closings.fire();
    });
    view.webview.html = this.page(view.webview);
    return view;
  }

  private page(webview: vscode.Webview): string {
    const nonce = randomUUID();
    const address = (file: string): string =>
      webview.asWebviewUri(vscode.Uri.joinPath(this.extension, file)).toString();
    const policy = [
      "default-src 'none'",
      "base-uri 'none'",
      "form-action 'none'",
      `style-src ${webview.cspSource}`,
      `script-src 'nonce-${nonce}'`,
    ].join('; ');
    return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="UTF-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Ask Documents</title>
    <link rel="stylesheet" href="${address('media/panel.css')}">
  </head>
  <body><script nonce="${nonce}" src="${address('dist/webview.js')}"></script></body>
</html>`;
  }
}
