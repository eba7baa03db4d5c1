/** A place in a document. Lines are 1-based and inclusive; columns are 0-based UTF-16 offsets, the end exclusive. */
export interface Place {
  /** Relative to the folder, with forward slashes. */
  file: string;
  /** Which of the open folders holds the file, by position. Absent when only one is open. */
  root?: number;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Evidence extends Place {
  /** What stands at that place, without markup. */
  text: string;
  heading: string[];
  /** The sentence or term that introduces a list item or definition. */
  lead?: string;
  /** Where the short answer stands in `text`. Absent when there is none, or when it stands in the heading. */
  mark?: { start: number; end: number };
}

export interface Answer {
  /** The short answer, verbatim; null where the evidence itself is the answer. */
  text: string | null;
  /** The estimated chance that this evidence is right, from 0 to 1. */
  confidence: number;
  evidence: Evidence;
  /** For a two-hop answer, the evidence that led here. */
  via: Evidence[];
}

export type MemoryKind = 'sentence' | 'window' | 'triple';

export interface AttendedMemory extends Place {
  kind: MemoryKind;
  key: string;
  value: string;
  /** The hop's attention on this memory, from 0 to 1. */
  weight: number;
}

export interface Hop {
  /** The most attended memories, best first. */
  memories: AttendedMemory[];
  /** The hop's attention on the slot that stands for "the documents don't say". */
  noAnswer: number;
}

export interface Result {
  question: string;
  /** True when nothing is confident enough; `answers` then lists related passages. */
  abstained: boolean;
  ms: number;
  answers: Answer[];
  hops: Hop[];
}

export interface IndexReport {
  files: number;
  /** The files read anew by this run. */
  parsed: number;
  memories: number;
  skipped: { file: string; reason: string }[];
}
