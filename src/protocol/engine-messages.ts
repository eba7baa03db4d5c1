// The editor forks `dist/engine.js` with the absolute paths of the workspace's folders as arguments, and the two
// exchange these messages over Node's IPC channel. The engine exits when the channel closes.
import type { LearningReply, LearningRequest } from './learning-messages';
import type { Coverage, Evidence, IndexReport, Result } from './result';

/** A file or a folder in the workspace. */
export interface Scope {
  /** Which of the open folders, by position. Absent when only one is open. */
  root?: number;
  /** Relative to that folder, with forward slashes. '' is the folder itself. */
  path: string;
}

export interface EngineSettings {
  /** For each open folder, globs of what is read even though git ignores it or `exclude` matches it. */
  include: string[][];
  /** For each open folder, globs of what is never read. */
  exclude: string[][];
  /** Whether links that leave the workspace are followed. */
  followLinks: boolean;
  /** A model's folder. Default: the bundled model. */
  model?: string;
  /** Where the index and what was learned are kept. Default: the user's cache and data folders. */
  store?: string;
}

export type EngineRequest =
  | LearningRequest
  /** The first message, which starts the indexing, and again whenever a setting changes. */
  | { type: 'configure'; settings: EngineSettings }
  | { type: 'ask'; id: number; question: string; scope?: Scope; top?: number }
  /** Drops a question that has not been answered yet. It gets no reply. */
  | { type: 'cancel'; id: number }
  /** The text of a document with unsaved edits; without `text`, the file on disk counts again. */
  | { type: 'unsaved'; root?: number; file: string; text?: string }
  | { type: 'pause'; paused: boolean }
  | { type: 'report'; id: number }
  /** The text view of a PDF or Word file, which its places point into. */
  | { type: 'text'; id: number; root?: number; file: string };

export type EngineReply =
  | LearningReply
  /** The hashed passages in keyword order, sent before the reader starts, so that a slow machine shows something. */
  | { type: 'passages'; id: number; passages: Evidence[] }
  | { type: 'result'; id: number; result: Result }
  | { type: 'report'; id: number; report: IndexReport }
  | { type: 'text'; id: number; text: string }
  /** `message` is written for the user and says what to do. */
  | { type: 'failure'; id: number; message: string }
  /** Sent a few times a second while files are read, and once with `done` equal to `total` at the end. */
  | ({ type: 'progress'; paused: boolean } & Coverage)
  /** Something that the user should know although no request failed, such as a full disk. */
  | { type: 'warning'; message: string };
