import type { PanelRequest, PanelState } from '../src/protocol/panel-messages';

/** What the page keeps while its tab is hidden, and over a reload. */
interface Kept {
  hopsFolded: boolean;
}

const editor = acquireVsCodeApi<Kept>();

export function send(request: PanelRequest): void {
  editor.postMessage(request);
}

/** `show` gets the whole state, and the parts of it that have just changed. */
export function onState(show: (state: PanelState, changed: Partial<PanelState>) => void): void {
  let state: Partial<PanelState> = {};
  window.addEventListener('message', ({ data }: MessageEvent<Partial<PanelState>>) => {
    state = { ...state, ...data };
    // Parts may arrive ahead of the whole, which answers `ready`.
    if (state.folders && state.history && state.indexing && state.outcome && state.training) {
      show(state as PanelState, data);
    }
  });
  send({ type: 'ready' });
}

export const kept = (): Kept => editor.getState() ?? { hopsFolded: false };

export function keep(state: Kept): void {
  editor.setState(state);
}
