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
  /** In a PDF, the 1-based page. For a PDF or a Word file, lines and columns are those of its text view. */
  page?: number;
  /** In a notebook: the cell's 0-based position, and the same place counted within the cell's own text. */
  cell?: { index: number; line: number; column: number; endLine: number; endColumn: number };
}

/** One paragraph, list item, table row or piece of code in the evidence: a range of its text. */
export interface EvidenceBlock {
  kind: 'heading' | 'paragraph' | 'item' | 'row' | 'code';
  start: number;
  end: number;
  /** For a row: each value's range in the evidence's text, and the header of its column ('' if there is none). */
  cells?: { header: string; start: number; end: number }[];
}

export interface Evidence extends Place {
  /** What stands at that place, without markup. */
  text: string;
  blocks: EvidenceBlock[];
  heading: string[];
  /** The sentence or term that introduces a list item or definition. */
  lead?: string;
  /** What follows the place, when `text` stops at a colon or within code or a list. `more`: it goes on further still. */
  rest?: { text: string; blocks: EvidenceBlock[]; more: boolean };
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
  /** True when this answer is about as likely as the first, stands in another file, and says something else. */
  disagrees?: boolean;
  /** True when a correction of the user's put this answer here. */
  taught?: boolean;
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

export interface Coverage {
  done: number;
  total: number;
}

export interface Result {
  question: string;
  /** True when nothing is confident enough; `answers` then lists related passages. */
  abstained: boolean;
  ms: number;
  answers: Answer[];
  hops: Hop[];
  /** How many passages key hashing picked, and how many of them the encoder read in full. */
  hashed: { count: number; read: number };
  /** Present while the first indexing runs: how many files the answer could draw on. */
  coverage?: Coverage;
}

export interface IndexReport {
  files: number;
  /** The files read anew by this run. */
  parsed: number;
  memories: number;
  skipped: { file: string; root?: number; reason: string }[];
}
