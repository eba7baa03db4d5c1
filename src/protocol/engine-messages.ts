import type { Result } from './result';

/**
 * The editor forks `dist/engine.js` with the absolute paths of the workspace's folders as arguments, and the two
 * exchange these messages over Node's IPC channel. The engine exits when the channel closes.
 */
export interface EngineRequest {
  type: 'ask';
  id: number;
  question: string;
}

export type EngineReply =
  /** The hashed passages in keyword order, sent before the reader starts, so that a slow machine shows something. */
  | { type: 'passages'; id: number; passages: Result['answers'][number]['evidence'][] }
  | { type: 'result'; id: number; result: Result }
  /** `message` is written for the user and says what to do. */
  | { type: 'failure'; id: number; message: string };
