import { InvalidArgumentError } from 'commander';

export function wholeNumber(value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value)) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return Number(value);
}

/** Collects the values of an option that is given several times. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** The end of a command's help. */
export const examples = (...calls: string[]): string =>
  ['', calls.length > 1 ? 'Examples:' : 'Example:', ...calls.map((call) => `  askdocs ${call}`)].join('\n');
