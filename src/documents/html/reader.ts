import type { Block } from '../block';
import type { Excerpt } from '../lines';
import { Outline } from '../outline';
import { Flow } from './flow';
import { isFurniture } from './furniture';
import { tidyTables } from './tidy-table';
import { excerptsIn, findAll, isElement, parseHtml, type Element } from './tree';

/** Elements that break the text as a `div` does. The whole page is in `head` when its end and `body` are left out. */
const ALSO_BREAKING = /^(?:head|body|main|address|form|fieldset|legend|hgroup|button)$/;
const INNER_BREAK = /^(?:div|p)$/;

const firstText = (element: Element): Excerpt | undefined => excerptsIn(element).find(({ text }) => text.trim());

export function readHtml(source: string): Block[] {
  const root = parseHtml(source);
  const mains = findAll(root, ({ name, attributes }) => name === 'main' || attributes.role === 'main');
  const page = mains.find(({ letters }) => letters > 0) ?? root;
  const [title] = findAll(root, ({ name }) => name === 'title' || name === 'svg');
  const outline = new Outline();
  const flow = new Flow(outline);
  if (title?.name === 'title' && !page.holds.has('h1') && firstText(title) === firstText(root)) {
    writeElement(flow, { ...title, name: 'h1' });
  }
  writeElement(flow, page, (element) => isFurniture(element, page));
  flow.end();
  return outline.blocks;
}

/** `within` is the heading or `pre` that holds the element, which an inner `div` must not end. */
export function writeElement(
  flow: Flow,
  element: Element,
  isLeftOut: (element: Element) => boolean = () => false,
  within?: string,
): void {
  const { colspan = '1', rowspan = '1', href = '' } = element.attributes;
  const name = ALSO_BREAKING.test(element.name) ? 'div' : element.name;
  const isInner = within !== undefined && INNER_BREAK.test(name);
  if (!isInner)
    flow.tag({
      name,
      closing: false,
      source: `<${name} colspan=${colspan} rowspan=${rowspan} href="${href.replaceAll('"', '%22')}">`,
    });
  for (const child of element.children) {
    if (!isElement(child)) {
      flow.write(child, [{ kind: 'text', start: 0, end: child.text.length }]);
    } else if (!isLeftOut(child)) {
      for (const part of child.name === 'table' ? tidyTables(child).filter((tidy) => !isLeftOut(tidy)) : [child]) {
        writeElement(flow, part, isLeftOut, /^(?:h\d|pre)$/.test(name) ? name : within);
      }
    }
  }
  if (name !== 'br') flow.tag({ name: isInner ? 'br' : name, closing: true, source: `</${name}>` });
}
