import type { Scope } from './engine-messages';
import type { TuningProgress, TuningReport } from './learning-messages';
import type { Coverage, Evidence, Place, Result } from './result';

export interface Asked {
  question: string;
  scope?: Scope;
}

export interface Answered extends Asked {
  phase: 'answered';
  result: Result;
  /** The best keyword matches, which key hashing picked. */
  passages: Evidence[];
  /** What the user said of an answer just before the question was asked again. */
  judged?: 'right' | 'wrong';
  /** When nothing was found: how many files could not be read. */
  skipped?: number;
}

export type Outcome =
  | { phase: 'idle' }
  | (Asked & { phase: 'reading'; passages: Evidence[] })
  | Answered
  | (Asked & { phase: 'failed'; message: string });

/** Nothing was found in the files read so far, so the question is asked again when indexing ends. */
export const awaitsIndex = (outcome: Outcome): boolean =>
  outcome.phase === 'answered' && outcome.result.abstained && outcome.result.coverage !== undefined;

/** `adopted`: the new model scored no worse. */
export type TrainingReport = Pick<TuningReport, 'adopted' | 'heldOut' | 'before' | 'after'> & { trainedOn: number };

export type TrainingProgress = Omit<TuningProgress, 'secondsLeft'> & { secondsLeft?: number };

export interface TrainingRun {
  job: 'fineTune' | 'trainModel';
  losses: number[];
}

export type TrainingState =
  | { phase: 'none' }
  | (TrainingRun & { phase: 'running'; progress?: TrainingProgress })
  | (TrainingRun & { phase: 'done'; report: TrainingReport })
  | (TrainingRun & { phase: 'stopped'; message: string });

/** All that the panel shows. The editor sends the parts that change, and the whole to a page that has just loaded. */
export interface PanelState {
  /** The names of the open folders, in the order of `Place.root`. */
  folders: string[];
  /** The file that was last in front, which a question can be limited to. */
  currentFile: Scope | null;
  /** Earlier questions, the latest first. */
  history: string[];
  indexing: Coverage & { paused: boolean };
  outcome: Outcome;
  training: TrainingState;
}

/** The commands that the panel links to, without their prefix. */
export type PanelCommand =
  'fineTune' | 'listCorrections' | 'showSkippedFiles' | 'showLog' | 'pauseIndexing' | 'resumeIndexing';

export type PanelRequest =
  | { type: 'ready' }
  | ({ type: 'ask' } & Asked)
  | { type: 'open'; place: Place }
  | { type: 'copy'; text: string }
  /** `rank`: the answer's position in the result. */
  | { type: 'judge'; rank: number; right: boolean }
  | { type: 'run'; command: PanelCommand }
  | { type: 'openFolder' }
  | { type: 'clearHistory' }
  | { type: 'useTrainedModel' }
  /** Cancels a training that runs, and puts away the report of one that has ended. */
  | { type: 'endTraining' };
