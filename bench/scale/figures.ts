export interface Cost {
  seconds: number;
  /** Of all threads. */
  cpuSeconds: number;
  /** Resident, for the whole process. */
  peakMegabytes: number;
}

export const rounded = (value: number): number => Number(value.toPrecision(3));

export const median = (values: number[]): number =>
  rounded(values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN);

export const cpuMs = (usage?: NodeJS.ResourceUsage): number =>
  usage ? (usage.userCPUTime + usage.systemCPUTime) / 1000 : 0;

export const costOf = (ms: number, usage: NodeJS.ResourceUsage, before?: NodeJS.ResourceUsage): Cost => ({
  seconds: rounded(ms / 1000),
  cpuSeconds: rounded((cpuMs(usage) - cpuMs(before)) / 1000),
  peakMegabytes: Math.round(usage.maxRSS / 1024),
});
