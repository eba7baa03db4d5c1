import type { Progress, Watch } from '../training/fit';
import { progress, warn } from './output';

const DOING = { reading: 'Reading', encoding: 'Encoding questions', training: 'Training' };
/** A program that draws the progress needs no more lines than this allows. */
const JSON_PACE_MS = 200;

function describe({ stage, loss, devScore, secondsLeft }: Progress): string {
  const parts = [DOING[stage]];
  if (loss !== undefined) parts.push(`loss ${loss.toFixed(3)}`);
  if (devScore !== undefined) parts.push(`dev ${devScore}%`);
  if (secondsLeft !== undefined) parts.push(`${secondsLeft} s left`);
  return parts.join(', ');
}

/** Shows training on standard error: a bar with a line for each epoch, or one JSON object a line. */
export function showTraining(format: 'text' | 'json' = 'text'): Required<Omit<Watch, 'signal'>> {
  let due = 0;
  return {
    tell: warn,
    onProgress(now): void {
      if (format === 'text') {
        if (now.endedEpoch) warn(describe(now).replace(DOING.training, `Epoch ${now.endedEpoch}`));
        else progress(describe(now), now.done, now.total);
      } else if (now.endedEpoch !== undefined || performance.now() >= due) {
        due = performance.now() + JSON_PACE_MS;
        warn(JSON.stringify(now));
      }
    },
  };
}
