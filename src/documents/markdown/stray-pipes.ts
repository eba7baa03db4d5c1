/** A noncharacter, which no text should hold. */
const MASK = '\uFDD0';
const DELIMITER_ROW = /^(?=.*-)(?=.*\|)[>\s|:-]+$/;
const PIPE = /(?<!\\)\|/g;

/**
 * A table row with more cells than its header loses the rest. The cause is nearly always an unescaped pipe, as in
 * `string | null`, so those are hidden from the parser: first the ones in code, then any past the last column.
 */
export function maskStrayPipes(lines: readonly string[]): string[] {
  let allowed = Infinity;
  return lines.map((line) => {
    if (!line.includes('|')) allowed = Infinity;
    else if (DELIMITER_ROW.test(line) && allowed === Infinity) allowed = innerPipes(line).length;
    if (allowed === Infinity || innerPipes(line).length <= allowed) return line;
    const masked = line.replace(/`[^`]+`/g, (code) => code.replace(PIPE, MASK));
    const excess = new Set(innerPipes(masked).slice(allowed));
    return masked.replace(PIPE, (pipe, index: number) => (excess.has(index) ? MASK : pipe));
  });
}

export function unmaskPipes(text: string): string {
  return text.replaceAll(MASK, '|');
}

/** The places of the pipes between cells. */
function innerPipes(line: string): number[] {
  const [first, last] = [line.search(/[^>\s]/), line.trimEnd().length - 1];
  return Array.from(line.matchAll(PIPE), ({ index }) => index).filter((index) => index > first && index < last);
}
