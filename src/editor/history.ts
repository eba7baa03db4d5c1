import type * as vscode from 'vscode';
import type { Panel } from './panel';

const KEY = 'history';
const MOST_QUESTIONS = 30;

/** The questions asked in this workspace, kept in the editor's own storage. */
export class History {
  private readonly subscription: vscode.Disposable;

  constructor(
    private readonly storage: vscode.Memento,
    private readonly panel: Panel,
  ) {
    this.subscription = panel.on('clearHistory', () => this.keep([]));
    panel.show({ history: this.questions });
  }

  /** The latest first. */
  get questions(): string[] {
    return this.storage.get(KEY, []);
  }

  add(question: string): void {
    this.keep([...new Set([question, ...this.questions])].slice(0, MOST_QUESTIONS));
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private keep(history: string[]): void {
    void this.storage.update(KEY, history);
    this.panel.show({ history });
  }
}
