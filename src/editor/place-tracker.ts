import * as vscode from 'vscode';
import type { Place } from '../protocol/result';
import { UserError } from '../protocol/user-error';
import { uriOf } from './folders';
import { followEdits, type Excerpt } from './follow-edits';
import { fileOf, locationOf, placeAt, type Location } from './places';
import { needsTextView } from './text-view';

interface Anchor {
  document: string;
  /** Undefined once an edit has altered the text. */
  excerpt: Excerpt | undefined;
}

/** Knows where the places of the latest answer stand now, while the user goes on editing. */
export class PlaceTracker {
  private places: Place[] = [];
  private anchors = new Map<string, Anchor>();
  private readonly moved = new vscode.EventEmitter<void>();
  private readonly subscription = vscode.workspace.onDidChangeTextDocument((event) => this.follow(event));
  readonly onMove = this.moved.event;

  /** Forgets all other places. */
  async track(places: Place[]): Promise<void> {
    this.places = places;
    this.anchors = new Map();
    // A text view costs the parsing of a whole file, so it waits until it is looked at.
    const open = new Set(vscode.workspace.textDocuments.map((document) => fileOf(document).toString()));
    await this.anchor(places.filter((place) => !needsTextView(place.file) || open.has(uriOf(place).toString())));
  }

  /** Undefined when the place is in another document, or its text is no longer there. */
  rangeIn(document: vscode.TextDocument, place: Place): vscode.Range | undefined {
    const anchor = this.anchors.get(keyOf(place));
    if (!anchor?.excerpt || anchor.document !== document.uri.toString()) return undefined;
    const { start, text } = anchor.excerpt;
    const range = new vscode.Range(document.positionAt(start), document.positionAt(start + text.length));
    // A file that changes on disk while it is closed sends no edits.
    return document.getText(range) === text ? range : undefined;
  }

  /** The best guess at where to look for a place. Rejects when its file cannot be opened. */
  async locate(place: Place): Promise<Location> {
    const first = await locationOf(place);
    await this.anchor(this.places.filter(({ root, file }) => root === place.root && file === place.file));
    // A notebook's cells may have changed places since.
    const anchored = this.anchors.get(keyOf(place))?.document;
    const document = vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === anchored) ?? first.document;
    return { document, range: this.rangeIn(document, place) ?? first.range };
  }

  /** The place as it stands now. Rejects when its text has changed. */
  async current(place: Place): Promise<Place> {
    const location = await this.locate(place);
    const now = this.rangeIn(location.document, place) && placeAt(location);
    if (!now) throw new UserError('That text has changed since the question was asked. Ask again.');
    return now;
  }

  dispose(): void {
    this.subscription.dispose();
    this.moved.dispose();
  }

  private async anchor(places: Place[]): Promise<void> {
    const { anchors } = this;
    // A file that has gone since the engine read it just gets no highlight.
    await Promise.allSettled(
      places.map(async (place) => {
        if (anchors.has(keyOf(place))) return;
        const { document, range } = await locationOf(place);
        const excerpt = { start: document.offsetAt(range.start), text: document.getText(range) };
        anchors.set(keyOf(place), { document: document.uri.toString(), excerpt });
      }),
    );
    this.moved.fire();
  }

  private follow({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const uri = document.uri.toString();
    const edited = [...this.anchors.values()].filter((anchor) => anchor.document === uri);
    for (const anchor of edited) anchor.excerpt &&= followEdits(anchor.excerpt, contentChanges);
    if (edited.length > 0) this.moved.fire();
  }
}

function keyOf({ root, file, cell, line, column, endLine, endColumn }: Place): string {
  return [root, file, cell?.index, line, column, endLine, endColumn].join(':');
}
