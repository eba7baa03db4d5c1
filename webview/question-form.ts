import type { Scope } from '../src/protocol/engine-messages';
import { awaitsIndex, type PanelState } from '../src/protocol/panel-messages';
import { button, textField } from './controls';
import { send } from './editor-channel';
import { element, fill } from './element';
import { pathOf } from './evidence-view';

/** Safari ends a composition before it sends the key that ended it, and marks that key with this code. */
const COMPOSITION_KEY = 229;

/** The question box, and the choice of where to look. */
export class QuestionForm {
  private readonly box = textField('Question', 'Ask a question');
  private readonly where = element('select', '');
  readonly root = element(
    'div',
    'search',
    element(
      'div',
      'question',
      this.box,
      button('Ask', 'primary', () => this.ask()),
    ),
    element('label', 'where', 'Look in', this.where),
  );
  private history: string[] = [];
  /** The question that the panel is showing the outcome of. */
  private asked = '';
  private isWaiting = false;
  private scope: Scope | undefined;
  private scopes: Scope[] = [];

  constructor() {
    this.root.role = 'search';
    this.box.addEventListener('keydown', (event) => this.press(event));
    this.where.addEventListener('change', () => {
      this.scope = this.scopes[this.where.selectedIndex - 1];
    });
  }

  show(state: PanelState, changed: Partial<PanelState>): void {
    this.history = state.history;
    const { outcome } = changed;
    // An answer that arrives must not wipe the next question, half typed.
    if (outcome && !(this.isWaiting && 'question' in outcome && outcome.question === this.asked)) {
      this.asked = this.box.value = 'question' in outcome ? outcome.question : '';
      this.scope = 'question' in outcome ? outcome.scope : undefined;
    }
    if (outcome) this.isWaiting = outcome.phase === 'reading' || awaitsIndex(outcome);
    if (outcome ?? changed.folders) this.offerScopes(state);
  }

  focus(): void {
    this.box.focus({ preventScroll: true });
  }

  private ask(): void {
    if (this.box.value.trim() === '') this.focus();
    else send({ type: 'ask', question: this.box.value, scope: this.scope });
  }

  private press(event: KeyboardEvent): void {
    // In an input method, these keys pick the characters being composed.
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    if (event.isComposing || event.keyCode === COMPOSITION_KEY) return;
    if (event.key === 'Enter') this.ask();
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    const at = this.history.indexOf(this.box.value);
    // A question that is being typed is not given up for an earlier one.
    if (at < 0 && this.box.value !== '') return;
    event.preventDefault();
    this.box.value = this.history[Math.min(at + (event.key === 'ArrowUp' ? 1 : -1), this.history.length - 1)] ?? '';
  }

  private offerScopes({ folders, currentFile }: PanelState): void {
    const names = currentFile?.path.split('/') ?? [];
    const aroundFile = names.map((_, up) => ({ ...currentFile, path: names.slice(0, names.length - up).join('/') }));
    const roots = folders.length > 1 ? folders.map((_, root) => ({ root, path: '' })) : [];
    const labelOf = ({ root, path }: Scope): string => pathOf(root, path, folders) || (folders[0] ?? '');
    const choices = new Map(
      [...aroundFile, ...roots, ...(this.scope ? [this.scope] : [])].map((scope) => [labelOf(scope), scope]),
    );
    this.scopes = [...choices.values()];
    const current = currentFile && labelOf(currentFile);
    const labels = [...choices.keys()].map((label) => (label === current ? `Current file: ${label}` : label));
    fill(this.where, ...['All documents', ...labels].map((label) => element('option', '', label)));
    this.where.selectedIndex = this.scope ? [...choices.keys()].indexOf(labelOf(this.scope)) + 1 : 0;
  }
}
