import { counted } from '../src/protocol/counted';
import type { PanelState } from '../src/protocol/panel-messages';
import { action, progressBar } from './controls';
import { send } from './editor-channel';
import { element, fill } from './element';

/** A save is indexed in a moment, and a strip that flashed by for it would only shake the page. */
const FEWEST_FILES = 20;

/** How far the indexing has come. Its button stays the same element, so that no update takes a click or the focus. */
export class IndexingView {
  private paused = false;
  private readonly text = element('span', '');
  private readonly gauge = element('div', '');
  private readonly toggle = action('', () =>
    send({ type: 'run', command: this.paused ? 'resumeIndexing' : 'pauseIndexing' }),
  );
  readonly root = element('div', 'indexing', element('p', 'spread', this.text, this.toggle), this.gauge);

  constructor() {
    this.root.hidden = true;
  }

  show({ done, total, paused }: PanelState['indexing']): void {
    this.paused = paused;
    this.root.hidden = !paused && (done >= total || total < FEWEST_FILES);
    const covered = `${done.toLocaleString('en')} of ${counted(total, 'file')}`;
    this.text.textContent = paused ? `Indexing is paused at ${covered}.` : `Indexed ${covered}. You can ask already.`;
    this.toggle.textContent = paused ? 'Resume' : 'Pause';
    fill(this.gauge, progressBar('Indexing', done, total));
  }
}
