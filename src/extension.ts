import * as vscode from 'vscode';
import { askCommand } from './editor/ask-command';
import { AttentionHighlights } from './editor/attention-highlights';
import { registerAttentionHover } from './editor/attention-hover';
import { EngineClient } from './editor/engine-client';
import { Inquiry } from './editor/inquiry';
import { Panel } from './editor/panel';
import { PlaceTracker } from './editor/place-tracker';

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel('Ask Documents', { log: true });
  // The path holds the version, so each release tries its native runtime afresh.
  const wasmKey = `needsWasm:${context.extensionPath}`;
  const engine = new EngineClient({
    script: context.asAbsolutePath('dist/engine.js'),
    log: (line): void => log.info(line),
    needsWasm: context.globalState.get(wasmKey, false),
    rememberNeedsWasm: (): void => void context.globalState.update(wasmKey, true),
  });
  const places = new PlaceTracker();
  const highlights = new AttentionHighlights(places);
  const panel = new Panel(context.extensionUri);
  const inquiry = new Inquiry(engine, panel, places, highlights);

  context.subscriptions.push(
    inquiry,
    engine,
    panel,
    highlights,
    places,
    log,
    registerAttentionHover(highlights),
    vscode.commands.registerCommand('askDocuments.ask', (question?: unknown) => askCommand(inquiry, question)),
    vscode.commands.registerCommand('askDocuments.clearHighlights', () => highlights.clear()),
  );
}
