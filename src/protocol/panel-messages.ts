import type { Evidence, Place, Result } from './result';

/** All that the panel shows. The editor sends it whole, so a panel that was hidden and reloaded needs no history. */
export type PanelState = {
  question: string;
  /** The names of the folders that were asked, in the order of `Place.root`. */
  folders: string[];
} & (
  | { phase: 'reading'; passages: Evidence[] }
  /** `unsaved`: the cited files that differ in the editor from what the engine read. */
  | { phase: 'answered'; result: Result; unsaved: string[] }
  | { phase: 'failed'; message: string }
);

export type PanelRequest =
  | { type: 'ready' }
  | { type: 'ask'; question: string }
  | { type: 'open'; place: Place }
  | { type: 'copy'; text: string };
