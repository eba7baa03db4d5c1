import type { Answer, Evidence, Result } from '../protocol/result';
import { printable } from './output';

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
