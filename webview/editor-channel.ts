import type { PanelRequest, PanelState } from '../src/protocol/panel-messages';

const editor = acquireVsCodeApi();

export function send(request: PanelRequest): void {
  editor.postMessage(request);
}

export function onState(show: (state: PanelState) => void): void {
  window.addEventListener('message', ({ data }: MessageEvent<PanelState>) => show(data));
  send({ type: 'ready' });
}
