import { sum } from '../feature-maps/log-space';
import { keyOf, valueOf, type Memory } from '../memory/memories';
import type { Answer, Evidence, Hop } from '../protocol/result';
import type { Calibration } from '../storage/model-folder';
import type { Episode, Verdict } from './episode';
import { evidenceOf, placeOf } from './evidence';

/** An answer, with the network's summed probability for the candidates that share its evidence. */
export interface Ranked extends Omit<Answer, 'confidence'> {
  chance: number;
}

interface Candidate {
  memory: Memory;
  chance: number;
  bridge?: Memory;
}

const SHOWN_MEMORIES = 8;

const total = (candidates: Candidate[]): number => sum(candidates.map(({ chance }) => chance));

/** The candidates grouped by a key, likeliest group first. */
function grouped(candidates: Candidate[], keyFor: (candidate: Candidate) => unknown): Candidate[][] {
  const groups = new Map<unknown, Candidate[]>();
  for (const candidate of candidates) {
    const key = keyFor(candidate);
    groups.set(key, [...(groups.get(key) ?? []), candidate]);
  }
  return [...groups.values()].sort((a, b) => total(b) - total(a));
}

const sharesLines = (a: Evidence, b: Evidence): boolean =>
  a.file === b.file && a.root === b.root && a.line <= b.endLine && b.line <= a.endLine;

function answerFrom(candidates: Candidate[]): Ranked {
  const chance = total(candidates);
  const spans = candidates.filter(({ memory }) => memory.centre);
  const kind = total(spans) > chance / 2 ? spans : candidates.filter(({ memory }) => !memory.centre);
  const [same = []] = grouped(kind, ({ memory }) => valueOf(memory));
  const { memory } = same[0] as Candidate;
  const bridged = candidates.filter(({ bridge }) => bridge);
  const bridge = total(bridged) > chance / 4 ? bridged[0]?.bridge : undefined;
  return {
    text: memory.centre ? valueOf(memory) : null,
    chance,
    evidence: evidenceOf(memory),
    via: bridge ? [evidenceOf(bridge)] : [],
  };
}

/** Sums the network's output over the candidates whose evidence is the same place, and ranks the places. */
export function rankAnswers({ sentences, windows }: Episode, { answer }: Verdict): Ranked[] {
  const candidates = windows.memories.flatMap((memory, slot): Candidate[] => {
    const bridge = windows.bridged[slot] ? sentences.memories[windows.parents[slot] ?? 0] : undefined;
    return memory ? [{ memory, chance: answer[slot] ?? 0, bridge }] : [];
  });
  candidates.sort((a, b) => b.chance - a.chance);

  const places: { evidence: Evidence; candidates: Candidate[] }[] = [];
  for (const group of grouped(candidates, ({ memory }) => memory.sentence)) {
    const evidence = evidenceOf((group[0] as Candidate).memory);
    const place = places.find((other) => sharesLines(other.evidence, evidence));
    if (place) place.candidates.push(...group);
    else places.push({ evidence, candidates: group });
  }
  const ranked = places.map((place) => answerFrom(place.candidates)).sort((a, b) => b.chance - a.chance);
  return ranked.filter(
    ({ evidence }, i) => !ranked.slice(0, i).some((better) => sharesLines(better.evidence, evidence)),
  );
}

/** The inputs of the calibration: the log-odds of an answer's evidence, and of "no answer". */
export function oddsOf(chance: number, noAnswer: number): [number, number] {
  const logit = (p: number): number => Math.log((p + 1e-4) / (Math.max(0, 1 - p) + 1e-4));
  return [logit(chance), logit(noAnswer)];
}

export function confidenceOf(
  calibration: Omit<Calibration, 'threshold'>,
  [evidence, noAnswer]: [number, number],
): number {
  return 1 / (1 + Math.exp(-(calibration.evidence * evidence + calibration.noAnswer * noAnswer + calibration.bias)));
}

/** Each hop's most attended memories, with the weights that the network used. */
export function traceHops({ sentences, windows }: Episode, { attention }: Verdict): Hop[] {
  return attention.map((weights, j) => ({
    noAnswer: weights[0] ?? 0,
    memories: (j ? windows : sentences).memories
      .flatMap((memory, slot) => (memory ? [{ memory, weight: weights[slot] ?? 0 }] : []))
      .sort((a, b) => b.weight - a.weight)
      .slice(0, SHOWN_MEMORIES)
      .map(({ memory, weight }) => ({
        kind: memory.kind,
        key: keyOf(memory),
        value: valueOf(memory),
        weight,
        ...placeOf(memory),
      })),
  }));
}
