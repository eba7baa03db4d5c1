import { getDocumentProxy } from 'unpdf';
import { messageOf, UserError } from '../../protocol/user-error';
import type { Contents } from '../document';
import { withView } from '../view';
import { countUnmapped } from './characters';
import { readLayout } from './layout';
import { segmentsOf, type Item, type Segment } from './segments';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

const MOST_PAGES = 5000;
/** A page with more than this share of characters that stand for nothing would read as noise. */
const MOST_UNMAPPED = 0.2;

export async function readPdf(bytes: Uint8Array): Promise<Contents> {
  const pdf = await open(bytes);
  try {
    if (pdf.numPages > MOST_PAGES) throw new UserError(`It has more than ${MOST_PAGES} pages. Split it.`);
    const pages: Segment[][] = [];
    let isGarbled = false;
    for (let number = 1; number <= pdf.numPages; number++) {
      const items = await itemsOf(pdf, number);
      const text = items.map((item) => item.text).join('');
      if (countUnmapped(text) > MOST_UNMAPPED * text.length) isGarbled = true;
      else pages.push(segmentsOf(items, number));
    }
    const blocks = readLayout(pages);
    if (blocks.length > 0) return withView(blocks, { paged: true });
    throw new UserError(
      isGarbled
        ? 'Its fonts do not say which letters they draw. Export it again, or run OCR on it.'
        : 'It holds no text that can be read, so it is probably scanned. Run OCR on it.',
    );
  } finally {
    await pdf.destroy();
  }
}

async function open(bytes: Uint8Array): Promise<Pdf> {
  try {
    // PDF.js refuses a Buffer and detaches what it is given. Its warnings would go to standard output.
    return await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  } catch (error) {
    if (error instanceof Error && error.name === 'PasswordException') {
      throw new UserError('It is encrypted. Save a copy without the password.');
    }
    throw new UserError(`It is damaged, or not a PDF: ${messageOf(error)}`);
  }
}

async function itemsOf(pdf: Pdf, number: number): Promise<Item[]> {
  const page = await pdf.getPage(number);
  const { items, styles } = await page.getTextContent();
  page.cleanup();
  return items
    .filter((item) => 'str' in item)
    .map(({ str: text, transform, width, fontName: font }) => ({
      text,
      transform: transform as number[],
      width,
      font,
      monospace: styles[font]?.fontFamily === 'monospace',
    }));
}
