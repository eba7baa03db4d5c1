import markdownIt, { type Env, type MarkdownIt, type StateInline, type Token } from 'markdown-it';
import type { Span } from '../html/flow';

/** Template tags, attribute lists, footnote marks and embeds. The bounds keep a text full of unclosed ones linear. */
const NOT_TEXT = new RegExp(
  [
    String.raw`\{%[^]{0,400}?%\}`,
    String.raw`\$?\{\{[^]{0,400}?\}\}`,
    String.raw`\{(?::| ?#| ?\.[a-z]| ?(?:target|width|style|class)=)[^{}\n]{1,200}\}`,
    String.raw`\[\^[\w-]{1,40}\](?![([])`,
    String.raw`!\[\[[^[\]\n]{1,200}\]\]`,
  ].join('|'),
  'y',
);
/** An alert's kind, a task's box, or the marker of a heading that stands for generated API pages. */
const OPENING_MARK = /^(?:\[![a-z]+\][+-]?|\[[ x]\] |::: )/i;
/** A template tag with spaces in it keeps a link from being recognised. */
const TEMPLATED_TARGET = /(?<=\]\()[^()\s{]{0,200}\{[{%][^()\n]{0,400}(?=\))/g;
/** CommonMark wants a space or punctuation after `**注意：**`, which Chinese does not write. */
const HAN_AT_EMPHASIS = /(?<=[^\s\p{L}\d*]\*\*)\p{sc=Han}|\p{sc=Han}(?=\*\*[^\s\p{L}\d*])/gu;
/** `[text][package.name]` and ``[`name`][]`` are links that a site generator resolves. */
const GENERATED_REFERENCE = /\[(`[^`[\]]{1,200}`)\]\[\]|\]\[(\w{1,40}\.[\w.]{1,200})\]/g;
/** `[[Page]]`, `[[Page#Section]]` or `[[Page|text]]`, as note-taking programs write a link. */
const WIKI_LINK = /\[\[((?:\p{L}|\d{4})[^[\]|#\n]{0,200})(#[^[\]|\n]{1,200})?(?:\|([^[\]\n]{1,200}))?\]\](?![([])/uy;

const prose = markdownIt({ html: true }).use(noteOffsets);
prose.inline.ruler.after('offset', 'not_text', skipNotText);
prose.inline.ruler.after('offset', 'wiki_link', wikiLink);
// Nothing is rendered, so no link is unsafe, and an autolink should read as it was written.
prose.validateLink = (): boolean => true;
prose.normalizeLink = prose.normalizeLinkText = (url): string => url;

const html = markdownIt('zero', { html: true }).enable(['html_inline', 'entity']).use(noteOffsets);

/** `env` holds the link definitions that the block parser found. */
export function markdownSpans(text: string, env: Env): Span[] {
  for (const [, label, name] of text.matchAll(GENERATED_REFERENCE)) {
    (env.references ??= {})[prose.utils.normalizeReference(label ?? name ?? '')] ??= { href: '', title: '' };
  }
  // Masks keep the length and only steer the parser: the spans are read from the text as it was.
  let masked = text.replace(OPENING_MARK, (mark) => `{{${' '.repeat(mark.length - 4)}}}`);
  // These two look behind at every character, which is slow.
  if (text.includes('{')) masked = masked.replace(TEMPLATED_TARGET, (target) => 'x:'.padEnd(target.length, 'x'));
  if (text.includes('**')) masked = masked.replace(HAN_AT_EMPHASIS, (character) => '。'.repeat(character.length));
  return parse(prose, masked, env);
}

export function htmlSpans(text: string): Span[] {
  return parse(html, text, {});
}

function parse(md: MarkdownIt, text: string, env: Env): Span[] {
  const tokens: Token[] = [];
  md.inline.parse(text, md, env, tokens);
  const spans: Span[] = [];
  let at = 0;
  for (const { type, content, markup, map, attrs } of tokens) {
    if (type === 'offset') {
      at = map?.[0] ?? at;
    } else if (type === 'softbreak' || type === 'hardbreak') {
      spans.push({ kind: 'added', text: '\n' });
    } else if (type === 'link_open' || type === 'link_close') {
      spans.push({ kind: 'link', target: attrs?.[0]?.[1].toString() });
    } else if (type === 'code_inline') {
      const start = at + markup.length;
      const padding = text.slice(start, start + content.length).replaceAll('\n', ' ') === content ? 0 : 1;
      spans.push({ kind: 'code', start: start + padding, end: start + padding + content.length });
    } else if (content && type !== 'image') {
      // An escaped character and an autolink stand one character after their markup begins.
      const start = [at, at + 1].find((offset) => text.startsWith(content, offset));
      if (start === undefined) {
        spans.push({ kind: 'added', text: content });
      } else {
        at = start + content.length;
        spans.push({ kind: type === 'html_inline' ? 'tag' : 'text', start, end: at });
      }
    }
  }
  return spans;
}

/** markdown-it's inline tokens have no positions. This rule runs first at every step, notes one, and never matches. */
function noteOffsets(md: MarkdownIt): void {
  md.inline.ruler.before('text', 'offset', (state, silent) => {
    if (!silent) state.push('offset', '', 0).map = [state.pos, state.pos];
    return false;
  });
  md.inline.ruler2.disable('fragments_join');
}

function skipNotText(state: StateInline): boolean {
  NOT_TEXT.lastIndex = state.pos;
  if (!NOT_TEXT.test(state.src) || NOT_TEXT.lastIndex > state.posMax) return false;
  state.pos = NOT_TEXT.lastIndex;
  return true;
}

function wikiLink(state: StateInline, silent: boolean): boolean {
  WIKI_LINK.lastIndex = state.pos;
  const [all, page = '', section = '', text = page + section] = WIKI_LINK.exec(state.src) ?? [];
  const end = WIKI_LINK.lastIndex;
  if (!all || end > state.posMax) return false;
  if (!silent) {
    state.push('link_open', 'a', 1).attrs = [['href', `${page.replace(/\.md$/, '')}.md${section}`]];
    state.push('offset', '', 0).map = [end - 2 - text.length, end];
    state.push('text', '', 0).content = text;
    state.push('link_close', 'a', -1);
  }
  state.pos = end;
  return true;
}
