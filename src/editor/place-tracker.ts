import * as vscode from 'vscode';
import type { Place } from '../protocol/result';
import { followEdits, type Excerpt } from './follow-edits';

/** Knows where the places of the latest answer stand now, while the user goes on editing. */
export class PlaceTracker {
  private roots: vscode.Uri[] = [];
  /** By document, then by the place's first position. */
  private excerpts = new Map<string, Map<string, Excerpt>>();
  private readonly moved = new vscode.EventEmitter<void>();
  private readonly subscription = vscode.workspace.onDidChangeTextDocument((event) => this.follow(event));
  readonly onMove = this.moved.event;

  /** Forgets all places. Those to come are relative to `roots`. */
  reset(roots: vscode.Uri[]): void {
    this.roots = roots;
    this.excerpts = new Map();
  }

  /** Gives the files that have unsaved changes. Places point into the saved text, so theirs cannot be followed. */
  async track(places: Place[]): Promise<string[]> {
    const excerpts = this.excerpts;
    const unsaved = new Set<string>();
    // A file that has gone since the engine read it just gets no highlight.
    await Promise.allSettled(
      places.map(async (place) => {
        const document = await this.documentOf(place);
        if (document.isDirty) {
          unsaved.add(place.file);
          return;
        }
        const range = firstRangeOf(place);
        const inDocument = excerpts.get(document.uri.toString()) ?? new Map<string, Excerpt>();
        inDocument.set(positionKey(place), { start: document.offsetAt(range.start), text: document.getText(range) });
        excerpts.set(document.uri.toString(), inDocument);
      }),
    );
    return [...unsaved];
  }

  /** Undefined when the place is in another document, or its text is no longer there. */
  rangeIn(document: vscode.TextDocument, place: Place): vscode.Range | undefined {
    const uri = document.uri.toString();
    const excerpt = this.excerpts.get(uri)?.get(positionKey(place));
    if (!excerpt || this.uriOf(place).toString() !== uri) return undefined;
    const { start, text } = excerpt;
    const range = new vscode.Range(document.positionAt(start), document.positionAt(start + text.length));
    // A file that changes on disk while it is closed sends no edits.
    return document.getText(range) === text ? range : undefined;
  }

  /** The best guess at where to look for a place. Rejects when its file cannot be opened. */
  async locate(place: Place): Promise<{ document: vscode.TextDocument; range: vscode.Range }> {
    const document = await this.documentOf(place);
    return { document, range: this.rangeIn(document, place) ?? firstRangeOf(place) };
  }

  dispose(): void {
    this.subscription.dispose();
    this.moved.dispose();
  }

  private documentOf(place: Place): Thenable<vscode.TextDocument> {
    return vscode.workspace.openTextDocument(this.uriOf(place));
  }

  private uriOf({ root = 0, file }: Place): vscode.Uri {
    const folder = this.roots[root];
    if (!folder) throw new Error(`No folder ${root} was asked.`);
    return vscode.Uri.joinPath(folder, file);
  }

  private follow({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const inDocument = this.excerpts.get(document.uri.toString());
    if (!inDocument) return;
    for (const [key, excerpt] of inDocument) {
      const followed = followEdits(excerpt, contentChanges);
      if (followed) inDocument.set(key, followed);
      else inDocument.delete(key);
    }
    this.moved.fire();
  }
}

function firstRangeOf({ line, column, endLine, endColumn }: Place): vscode.Range {
  return new vscode.Range(line - 1, column, endLine - 1, endColumn);
}

function positionKey({ line, column, endLine, endColumn }: Place): string {
  return [line, column, endLine, endColumn].join(':');
}
