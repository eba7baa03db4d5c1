import { skipLines, sliceLine, type Line } from '../lines';

export interface FrontMatter {
  /** The number of lines that it takes up, fences included. */
  length: number;
  title?: Line | undefined;
}

/** Reads YAML between `---` or TOML between `+++`. Only the title is wanted, so neither is parsed in full. */
export function readFrontMatter(lines: readonly Line[]): FrontMatter {
  const fence = lines[0]?.text;
  if (fence !== '---' && fence !== '+++') return { length: 0 };
  const end = skipLines(lines, 1, ({ text, indent }) => indent > 0 || (text !== fence && text !== '...'));
  const fields = lines.slice(1, end);
  // A document may also open with a horizontal rule.
  const first = fields.find(({ text }) => text && !text.startsWith('#'));
  if (end === lines.length || !first || !/^(?:["']?[\p{L}\w.$-]+["']? *[:=]|\[\w+\]$)/u.test(first.text))
    return { length: 0 };
  return { length: end + 1, title: titleOf(fields) };
}

function titleOf(fields: readonly Line[]): Line | undefined {
  for (const [index, line] of fields.entries()) {
    const key = line.indent === 0 ? /^title *[:=]/i.exec(line.text) : null;
    if (!key) continue;
    const value = sliceLine(line, key[0].length);
    const next = fields[index + 1];
    if (/^(?:[>|][+-]?)?$/.test(value.text)) return next?.indent ? next : undefined;
    return /^(["']).*\1$/.test(value.text) ? sliceLine(value, 1, -1) : value;
  }
  return undefined;
}
