/** Some text of a document, and its offset there. */
export interface Excerpt {
  start: number;
  text: string;
}

/** The fields of VS Code's change event that matter here. */
export interface Edit {
  rangeOffset: number;
  rangeLength: number;
  text: string;
}

/** Where the excerpt stands after the edits, applied in order. Undefined once an edit has altered or extended it. */
export function followEdits(excerpt: Excerpt, edits: readonly Edit[]): Excerpt | undefined {
  let { start } = excerpt;
  for (const { rangeOffset, rangeLength, text } of edits) {
    const editEnd = rangeOffset + rangeLength;
    const end = start + excerpt.text.length;
    const isBefore = editEnd < start || (editEnd === start && !/\S$/.test(text));
    const isAfter = rangeOffset > end || (rangeOffset === end && !/^\S/.test(text));
    if (isBefore) start += text.length - rangeLength;
    else if (!isAfter) return undefined;
  }
  return { ...excerpt, start };
}
