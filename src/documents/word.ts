import { unzipSync, zipSync, type Unzipped } from 'fflate';
import mammoth from 'mammoth';
import { UserError } from '../protocol/user-error';
import type { Contents } from './document';
import { Flow } from './html/flow';
import { writeElement } from './html/reader';
import { isElement, parseHtml, textIn, type Element } from './html/tree';
import { Outline } from './outline';
import { withView } from './view';

/** Some 3,000 pages. The parser needs about twenty times this in memory. */
const UNPACKED_MEGABYTES = 50;
/** Word keeps an encrypted document in the container of the old .doc format. */
const COMPOUND_FILE = [0xd0, 0xcf, 0x11, 0xe0];

const LONGEST_HEADING = 60;

const STYLES = [
  "p[style-name='Title'] => h1:fresh",
  ...[7, 8, 9].map((level) => `p[style-name='heading ${level}'] => h6:fresh`),
  "p[style-name^='toc '] => !",
  "p[style-name='table of figures'] => !",
  "p[style-name='Source Code'] => pre:separator('\\n')",
  "p[style-name='Code'] => pre:separator('\\n')",
  "p[style-name='HTML Preformatted'] => pre:separator('\\n')",
  "r[style-name='Verbatim Char'] => code",
];

/** The number of a footnote, and the arrow that leads back to it. */
const isNoteLink = ({ name, attributes }: Element): boolean =>
  name === 'a' && /^#(?:foot|end)note-/.test(attributes.href ?? '');

export async function readWord(bytes: Uint8Array): Promise<Contents> {
  const { value: html } = await mammoth
    .convertToHtml(
      { buffer: Buffer.from(zipSync(textParts(bytes), { level: 0 })) },
      {
        styleMap: STYLES,
        includeEmbeddedStyleMap: false,
        externalFileAccess: false,
        convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: '' })),
      },
    )
    .catch(refuse);
  const outline = new Outline();
  const flow = new Flow(outline);
  const root = parseHtml(html);
  for (const child of root.children.filter(isElement)) child.name = headingByLooks(child) ?? child.name;
  writeElement(flow, root, isNoteLink);
  flow.end();
  if (outline.blocks.length === 0 && html.includes('<img')) {
    throw new UserError('It holds only pictures, so it is probably scanned. Run OCR on it.');
  }
  return withView(outline.blocks);
}

/** Many writers make a heading by setting a short line in bold. Its number, if it has one, tells its level. */
function headingByLooks(element: Element): string | undefined {
  const { name, letters, bold } = element;
  if (name !== 'p' || letters === 0 || bold < letters || letters > LONGEST_HEADING) return undefined;
  const text = textIn(element);
  if (/[.,;:!。，；：！]$|^(?:Figure|Table) /.test(text)) return undefined;
  return `h${/^\d{1,2}(?:\.\d{1,2}){1,4}(?=\.?\s)/.exec(text)?.[0].split('.').length ?? 6}`;
}

/** The archive without its pictures. No part is unpacked past the size that it declares. */
function textParts(bytes: Uint8Array): Unzipped {
  if (COMPOUND_FILE.every((byte, i) => bytes[i] === byte)) {
    throw new UserError('It is encrypted, or in the old .doc format. Save a copy as .docx without a password.');
  }
  let unpacked = 0;
  try {
    return unzipSync(bytes, {
      filter: ({ name, size, originalSize }) => {
        if (!/\.(?:xml|rels)$/i.test(name)) return false;
        unpacked += Math.max(size, originalSize);
        if (unpacked <= UNPACKED_MEGABYTES * 2 ** 20) return true;
        throw new UserError(`Its text unpacks to more than ${UNPACKED_MEGABYTES} MB. Split it.`);
      },
    });
  } catch (error) {
    return refuse(error);
  }
}

function refuse(error: unknown): never {
  throw error instanceof UserError
    ? error
    : new UserError('It is damaged, or not a Word file. Save it again as .docx.');
}
