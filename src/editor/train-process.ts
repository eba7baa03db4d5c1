import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { TrainingProgress, TrainingReport } from '../protocol/panel-messages';
import { UserError } from '../protocol/user-error';
import { forkScript, type ProcessHost } from './fork-script';

type PrintedProgress = Omit<TrainingProgress, 'stage'> & { stage: string };

interface PrintedReport {
  trainedOn: number;
  devQuestions: number;
  before: number;
  after: number;
}

/** Runs `askdocs train` with these arguments. Rejects with the command's own message. */
export async function runTrainCommand(
  host: ProcessHost,
  args: string[],
  signal: AbortSignal,
  onProgress: (progress: TrainingProgress) => void,
): Promise<TrainingReport> {
  const child = forkScript({ ...host, background: true }, ['train', ...args, '--progress', 'json']);
  signal.addEventListener('abort', () => child.kill());
  let output = '';
  let complaint = '';
  child.stdout?.on('data', (chunk: Buffer) => (output += chunk.toString()));
  if (child.stderr) {
    createInterface({ input: child.stderr }).on('line', (line) => {
      if (line.startsWith('{"')) onProgress(progressIn(line));
      else if (complaint || line.startsWith('askdocs: ')) complaint += `${line.replace(/^askdocs: /, '')}\n`;
    });
  }
  const [code] = (await once(child, 'close')) as [number | null];
  if (code !== 0)
    throw new UserError(complaint.trim() || 'The training stopped unexpectedly. The log has the details.');
  const { trainedOn, devQuestions, before, after } = JSON.parse(output) as PrintedReport;
  return { adopted: after >= before, trainedOn, heldOut: devQuestions, before, after };
}

function progressIn(line: string): TrainingProgress {
  const printed = JSON.parse(line) as PrintedProgress;
  return { ...printed, stage: ['reading', 'encoding'].includes(printed.stage) ? 'reading' : 'training' };
}
