import type { Answer, Evidence, IndexReport, Result } from '../protocol/result';

/** Documents and file names may hold escape sequences, which a terminal would obey. */
export const printable = (text: string): string =>
  text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');

/** JSON escapes the first block of control characters only. */
export const toJson = (value: unknown): string =>
  JSON.stringify(value).replace(/[\u007f-\u009f]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`);

const indented = (text: string): string => text.replace(/^/gm, '   ');

function describe({ file, line, heading, lead, text }: Evidence): string {
  return [...(lead ? [lead] : []), text, [`${file}:${line}`, heading.join(' › ')].join('  ').trimEnd()].join('\n');
}

function renderAnswer({ text, confidence, evidence, via }: Answer, rank: number, abstained: boolean): string {
  const title = abstained ? 'Related' : `${text ?? 'See this passage'}  (${Math.round(100 * confidence)}% sure)`;
  const bridges = via.map((bridge) => `Reached through: ${describe(bridge)}`);
  return `${rank}. ${title}\n${indented([describe(evidence), ...bridges].join('\n'))}`;
}

export function renderResult({ abstained, answers }: Result): string {
  const parts = answers.map((answer, i) => renderAnswer(answer, i + 1, abstained));
  return printable([...(abstained ? ['Not found in these documents.'] : []), ...parts].join('\n\n'));
}

export function renderReport({ files, parsed, memories, skipped }: IndexReport): string {
  const summary = `Documents: ${files} (${parsed} read anew). Memories: ${memories}.`;
  return printable([summary, ...skipped.map(({ file, reason }) => `Skipped ${file}: ${reason}`)].join('\n'));
}
