import type { Range } from '../../text/range';
import type { Excerpt } from '../lines';
import type { Outline } from '../outline';
import { TextBuilder } from '../text-builder';
import { BREAKING, HIDDEN, isPlaceholder, LITERAL, parseTag, type Tag } from './tags';
import { Table } from './table';

/** A piece of inline content. Ranges point into the text that was parsed. A link with no target ends the one before. */
export type Span =
  ({ kind: 'text' | 'code' | 'tag' } & Range) | { kind: 'added'; text: string } | { kind: 'link'; target?: string };

/**
 * Turns a stream of text and tags into blocks. Markdown's own structure arrives as the tags that it renders to, so the
 * two can nest in each other, as they do when an HTML table holds Markdown paragraphs.
 */
export class Flow {
  private text = new TextBuilder();
  private headingLevel = 0;
  private preformatted = false;
  private hiddenBy: string | undefined;
  /** The open lists, items and definitions. */
  private readonly scopes: Tag[] = [];
  private table: Table | undefined;
  private cell: Tag | undefined;
  /** A table in a cell is read as that cell's text. */
  private innerTables = 0;

  constructor(
    private readonly outline: Outline,
    private readonly closedTags: ReadonlySet<string> = new Set(),
  ) {}

  get inTable(): boolean {
    return this.table !== undefined;
  }

  write(excerpt: Excerpt, spans: readonly Span[]): void {
    for (const span of spans) {
      const tag = span.kind === 'tag' ? parseTag(excerpt.text.slice(span.start, span.end)) : undefined;
      if (tag && !isPlaceholder(tag, this.closedTags)) this.tag(tag);
      else if (this.hiddenBy) continue;
      else if (span.kind === 'added') this.text.add(span.text);
      else if (span.kind === 'link') this.text.linkTo(span.target);
      else if (span.kind === 'code') this.text.openLiteral().copy(excerpt, span.start, span.end).closeLiteral();
      else this.text.copy(excerpt, span.start, span.end);
    }
  }

  /** An element that Markdown's syntax opens or closes. It ends hiding, lest one stray tag swallow the document. */
  structure(name: string, closing: boolean): void {
    this.hiddenBy = undefined;
    this.tag({ name, closing, source: '' });
  }

  end(): void {
    this.endTable();
    this.flush();
  }

  tag(tag: Tag): void {
    const { name, closing } = tag;
    if (this.hiddenBy) {
      if (closing && name === this.hiddenBy) this.hiddenBy = undefined;
    } else if (HIDDEN.has(name)) {
      if (!closing && !tag.source.endsWith('/>')) this.hiddenBy = name;
    } else if (LITERAL.has(name)) {
      if (closing) this.text.closeLiteral();
      else if (!this.preformatted) this.text.openLiteral();
    } else if (name === 'a') {
      this.text.linkTo(/\shref=(["'])(.*?)\1/i.exec(tag.source)?.[2]);
    } else if (name === 'sup') {
      if (!closing) this.text.raise();
    } else if (name === 'br') {
      this.text.add(this.preformatted ? '\n' : ' ');
    } else if (name === 'thead' || name === 'tbody') {
      if (this.table && this.innerTables === 0) this.table.inHead = name === 'thead' && !closing;
    } else if (/^(?:table|t[rdh])$/.test(name)) {
      this.tableTag(tag);
    } else if (BREAKING.has(name) || /^(?:h[1-6]|pre|[ou]l|li|dd)$/.test(name)) {
      this.blockTag(tag);
    }
  }

  private blockTag(tag: Tag): void {
    const { name, closing } = tag;
    const isHeading = /^h\d$/.test(name);
    const isScope = /^(?:[ou]l|li|dd)$/.test(name);
    // HTML that was left unclosed ends at the next Markdown heading, or with the Markdown item that holds it.
    const endsHtml = !tag.source && (isHeading || (isScope && closing));
    if (endsHtml && isHeading) this.endTable();
    if (this.cell) {
      this.text.add(' ');
      return;
    }
    this.flush();
    this.headingLevel = isHeading && !closing ? Number(name[1]) : 0;
    this.preformatted = name === 'pre' && !closing;
    if (this.preformatted) this.text = new TextBuilder('code');
    while (endsHtml && this.scopes.at(-1)?.source) this.popScope();
    if (name === 'dt' || name === 'dl') this.closeScope('dd');
    if (isScope) this.scopeTag(tag);
  }

  private scopeTag(tag: Tag): void {
    const { name, closing } = tag;
    // `</li>` and `</dd>` are optional.
    const isList = name === 'ul' || name === 'ol';
    if (isList && closing) this.closeScope('li');
    if (closing || (!isList && tag.source)) this.closeScope(name);
    if (closing) return;
    this.scopes.push(tag);
    if (isList) this.outline.openList();
    else if (name === 'li') this.outline.openItem();
    else this.outline.openDefinition();
  }

  private closeScope(name: string): void {
    if (this.scopes.at(-1)?.name === name) this.popScope();
  }

  private popScope(): void {
    if (this.scopes.pop()?.name === 'dd') this.outline.closeDefinition();
    else this.outline.close();
  }

  private tableTag(tag: Tag): void {
    const { name, closing } = tag;
    if (this.innerTables > 0 || (this.cell && name === 'table' && !closing)) {
      if (name === 'table') this.innerTables += closing ? -1 : 1;
      this.text.add(' ');
    } else if (name === 'table') {
      this.end();
      if (!closing) this.table = new Table();
    } else if (this.table) {
      this.flush();
      if (name === 'tr') this.table.endRow();
      else if (!closing) this.cell = tag;
    } else {
      this.text.add(' ');
    }
  }

  private endTable(): void {
    if (!this.table) return;
    this.flush();
    this.table.writeTo(this.outline);
    this.table = undefined;
    this.innerTables = 0;
  }

  private flush(): void {
    const text = this.text.build();
    if (this.cell) {
      this.table?.addCell(this.cell, text);
    } else if (text.text) {
      // Text between rows comes after the rows above it.
      this.table?.writeTo(this.outline);
      if (this.table) this.table = new Table();
      if (this.headingLevel > 0) this.outline.heading(this.headingLevel, text);
      else if (this.preformatted) this.outline.code(text);
      else this.outline.paragraph(text);
    }
    this.text = new TextBuilder();
    this.preformatted = false;
    this.cell = undefined;
  }
}
