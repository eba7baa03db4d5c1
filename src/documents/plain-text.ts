import type { Block } from './block';
import { skipLines, sliceLine, splitLines, type Line } from './lines';
import { Outline } from './outline';
import { plainText } from './text-builder';

const RULE = /^([-=~*_#^+])\1{2,}$/;
const BULLET = /^(?:[-*+•‣◦]\s|\(?\d{1,3}[.)]\s|\(?[a-z]\)\s|\d{1,3}、)/;

export function readPlainText(source: string): Block[] {
  const lines = splitLines(source);
  const outline = new Outline();
  const underlines: string[] = [];
  /** The column of the open item's bullet, for each open list. */
  const bullets: number[] = [];

  function closeLists(deeperThan: number): void {
    while ((bullets.at(-1) ?? -Infinity) > deeperThan) {
      bullets.pop();
      outline.close();
      outline.close();
    }
  }

  function openItem(indent: number): void {
    closeLists(indent);
    if (bullets.at(-1) === indent) {
      outline.close();
    } else {
      bullets.push(indent);
      outline.openList();
    }
    outline.openItem();
  }

  for (let at = 0, line = lines[0]; line; line = lines[at]) {
    at++;
    if (!line.text || RULE.test(line.text)) continue;
    const bullet = BULLET.exec(line.text)?.[0];
    const underline = RULE.exec(lines[at]?.text ?? '')?.[1];
    if (underline && !bullet?.match(/^\D\s/)) {
      closeLists(-1);
      if (!underlines.includes(underline)) underlines.push(underline);
      outline.heading(underlines.indexOf(underline), plainText([line]));
      continue;
    }
    if (bullet) openItem(line.indent);
    else closeLists(line.indent - 1);
    const end = skipLines(lines, at, continuesParagraph);
    outline.paragraph(plainText([sliceLine(line, bullet?.length ?? 0), ...lines.slice(at, end)]));
    at = end;
  }
  return outline.blocks;
}

function continuesParagraph({ text }: Line): boolean {
  return text !== '' && !RULE.test(text) && !BULLET.test(text);
}
