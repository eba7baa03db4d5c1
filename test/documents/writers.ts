// The smallest PDF and Word files that their parsers take.
import { deflateSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';

const FONTS = {
  body: '/Subtype/Type1/BaseFont/Helvetica/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi]>>',
  bold: '/Subtype/Type1/BaseFont/Helvetica-Bold',
  code: '/Subtype/Type1/BaseFont/Courier',
};

/** Lines of text, downwards from a point. `\x01` draws the ligature ﬁ, and `\x95` a bullet. */
export function textAt(x: number, y: number, lines: string | string[], { font = 'body', size = 10 } = {}): string {
  const hex = (line) => Buffer.from(line, 'latin1').toString('hex');
  return [lines]
    .flat()
    .map((line, i) => `BT /${font} ${size} Tf ${x} ${y - 1.2 * size * i} Td <${hex(line)}> Tj ET\n`)
    .join('');
}

/** Each page is its drawing instructions. */
export function pdf(pages: (string | Buffer)[], { trailer = '', fonts = {} } = {}): Buffer {
  const resources = Object.entries({ ...FONTS, ...fonts }).map(([name, font]) => `/${name}<</Type/Font${font}>>`);
  const kids = pages.map((_, i) => `${3 + 2 * i} 0 R`).join(' ');
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${kids}]/MediaBox[0 0 612 792]/Resources<</Font<<${resources.join('')}>>>>>>`,
    ...pages.flatMap((page, i) => {
      const packed = deflateSync(page).toString('latin1');
      return [
        `<</Type/Page/Parent 2 0 R/Contents ${4 + 2 * i} 0 R>>`,
        `<</Length ${packed.length}/Filter/FlateDecode>>\nstream\n${packed}\nendstream`,
      ];
    }),
  ];
  let file = '%PDF-1.4\n';
  const entries = objects.map((object, i) => {
    const offset = file.length;
    file += `${i + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, '0')} 00000 n \n`;
  });
  const size = objects.length + 1;
  const table = `xref\n0 ${size}\n0000000000 65535 f \n${entries.join('')}`;
  const end = `trailer\n<</Size ${size}/Root 1 0 R${trailer}>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + end, 'latin1');
}

const NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
const STYLES = { Title: 'Title', Heading1: 'heading 1', Heading2: 'heading 2', TOC1: 'toc 1', Code: 'Code' };

export const run = (text: string, properties = ''): string =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;

/** `content` is text, or runs. `level` makes it an item of a list. */
export function paragraph(content: string, { style = '', level = -1 } = {}): string {
  const list = level < 0 ? '' : `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="1"/></w:numPr>`;
  const properties = `<w:pPr>${style && `<w:pStyle w:val="${style}"/>`}${list}</w:pPr>`;
  return `<w:p>${properties}${content.startsWith('<') ? content : run(content)}</w:p>`;
}

export const table = (rows: string[][]): string =>
  `<w:tbl>${rows.map((row) => `<w:tr>${row.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join('')}</w:tr>`).join('')}</w:tbl>`;

/** `parts` are further parts, by the name of their root element. */
export function word(body: string, parts: Record<string, string> = {}): Uint8Array {
  const levels = [0, 1].map((level) => `<w:lvl w:ilvl="${level}"><w:numFmt w:val="bullet"/></w:lvl>`).join('');
  const all = {
    document: `<w:body>${body}</w:body>`,
    styles: Object.entries(STYLES)
      .map(([id, name]) => `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/></w:style>`)
      .join(''),
    numbering: `<w:abstractNum w:abstractNumId="0">${levels}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`,
    ...parts,
  };
  const files = Object.entries(all).map(([name, xml]) => [
    `word/${name}.xml`,
    strToU8(`<w:${name} ${NAMESPACE}>${xml}</w:${name}>`),
  ]);
  return zipSync(Object.fromEntries(files), { mtime: '2020-01-01', level: 1 });
}
