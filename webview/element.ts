/** False and undefined stand for a part that is left out. */
export type Child = Node | string | false | undefined;

/** All of the page is built here. Strings become text nodes, so a document's text can never become markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export function marked(text: string, mark: { start: number; end: number } | undefined): Child[] {
  if (!mark) return [text];
  return [text.slice(0, mark.start), element('mark', '', text.slice(mark.start, mark.end)), text.slice(mark.end)];
}
