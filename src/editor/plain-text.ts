// Each of VS Code's surfaces reads its own syntax in a string. These keep a document's text or name from using it.

/** `MarkdownString.appendText` leaves addresses to become links, and its non-breaking spaces stop lines wrapping. */
export function inMarkdown(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

/** A notification turns `[text](command:…)` into a link. */
export function inNotification(text: string): string {
  return text.replaceAll('](', '] (');
}

/** A list turns `$(name)` into an icon. */
export function inList(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/\$\([\w~-]+\)/g, '\\$&');
}
