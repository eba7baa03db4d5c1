/** False and undefined stand for a part that is left out. */
export type Child = Node | string | false | undefined;

export interface Span {
  start: number;
  end: number;
}

/** All of the page is built here. Strings become text nodes, so a document's text can never become markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

export function drawing(tag: 'svg' | 'path', attributes: Record<string, string>, ...children: Node[]): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** A part of `text`, with as much of `mark` as falls within it. */
export function marked(text: string, mark: Span | undefined, part: Span = { start: 0, end: text.length }): Child[] {
  const [start, end] = [Math.max(mark?.start ?? 0, part.start), Math.min(mark?.end ?? 0, part.end)];
  if (start >= end) return [text.slice(part.start, part.end)];
  return [text.slice(part.start, start), element('mark', '', text.slice(start, end)), text.slice(end, part.end)];
}
