import { restOf } from '../protocol/cited-answer';
import type { Answer, Evidence, Result } from '../protocol/result';
import { oneLine, printable } from './output';
import { colours, percent, placeLink } from './style';

const { bold, dim, underline, yellow } = colours;

const indented = (text: string): string => text.replace(/^(?=.)/gm, '   ');

function markedText({ text, mark }: Evidence): string {
  if (!mark) return printable(text);
  const part = (start: number, end?: number): string => printable(text.slice(start, end));
  return part(0, mark.start) + underline(part(mark.start, mark.end)) + part(mark.end);
}

function renderEvidence(folder: string, evidence: Evidence): string {
  const { heading, lead } = evidence;
  const source = [placeLink(folder, evidence), ...(heading.length ? [dim(oneLine(heading.join(' › ')))] : [])];
  const rest = restOf(evidence).map(printable);
  return [...(lead ? [oneLine(lead)] : []), markedText(evidence), ...rest, source.join('  ')].join('\n');
}

function titleOf({ text, confidence, disagrees, taught }: Answer): string {
  const notes = [`${percent(confidence)} sure`, ...(taught ? ['from your correction'] : [])].join(', ');
  const title = `${bold(oneLine(text ?? 'See this passage'))}  ${dim(`(${notes})`)}`;
  return disagrees ? `${title}  ${yellow('disagrees with 1')}` : title;
}

export function renderAnswers(folder: string, { abstained, answers }: Result): string {
  const parts = answers.map((answer, i) => {
    const bridges = answer.via.map((bridge) => `${dim('Reached through:')} ${renderEvidence(folder, bridge)}`);
    const body = [renderEvidence(folder, answer.evidence), ...bridges].join('\n');
    return `${i + 1}. ${abstained ? dim('Related') : titleOf(answer)}\n${indented(body)}`;
  });
  if (abstained) parts.unshift(bold('Not found in these documents.'));
  else if (answers.some(({ disagrees }) => disagrees)) parts.unshift(yellow('The sources disagree.'));
  return parts.join('\n\n');
}
