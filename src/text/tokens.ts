import type { Range } from './range';

/** A word, one part of a camelCase word, one Han character or one other sign. */
export interface Token extends Range {
  /** In lower case, without accents. */
  form: string;
  kind: 'word' | 'han' | 'sign';
  /** No space stands between this token and the one before. */
  glued: boolean;
  capital: boolean;
}

const TOKEN = /(\p{Script=Han})|((?:(?!\p{Script=Han})[\p{L}\p{N}\p{M}]){1,64})|[^\s\p{C}]\p{M}*/gu;
/** keep|Alive, HTTP|Server, but not URL|s. */
const CASE_CHANGE = /(?<=\p{Ll}\p{M}*)(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
const CAPITAL = /\p{Lu}/u;

function fold(text: string): string {
  if (!/[^ -~]/.test(text)) return text.toLowerCase();
  return text.normalize('NFKD').replace(/\p{Mn}/gu, '').replace(/[‘’]/g, "'").replace(/[“”]/g, '"').toLowerCase();
}

/** The one tokenizer of index, question and training. Offsets point into `text`, shifted by `offset`. */
export function tokenize(text: string, offset = 0): Token[] {
  const tokens: Token[] = [];
  let previousEnd = -1;
  for (const match of text.matchAll(TOKEN)) {
    const kind = match[1] ? 'han' : match[2] ? 'word' : 'sign';
    let start = match.index + offset;
    for (const part of CAPITAL.test(match[0]) ? match[0].split(CASE_CHANGE) : [match[0]]) {
      const end = start + part.length;
      tokens.push({ start, end, form: fold(part), kind, glued: start === previousEnd, capital: CAPITAL.test(part) });
      start = previousEnd = end;
    }
  }
  return tokens;
}

/** Whether the boundary before token `i` lies inside a name or number: keep|Alive, max|_size, 127.|0, 1,|200. */
export function insideWord(tokens: readonly Token[], i: number): boolean {
  const [before, left, right, after] = [tokens[i - 2], tokens[i - 1], tokens[i], tokens[i + 1]];
  if (!left || !right?.glued) return false;
  if (left.kind === 'word' && right.kind === 'word') return true;
  const joins = (a: Token | undefined, sign: Token, b: Token | undefined): boolean =>
    a?.kind === 'word' && b?.kind === 'word' && sign.glued && b.glued &&
    ('_.'.includes(sign.form) || (',:'.includes(sign.form) && /\d$/.test(a.form) && /^\d/.test(b.form)));
  return joins(left, right, after) || joins(before, left, right);
}
