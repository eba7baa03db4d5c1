// From a file's bytes to the keys that find its text and the evidence that is shown, in every format that can hold it.
import { describe, expect, test } from 'vitest';
import { evidenceOf, placeOf } from '../../src/answer/evidence';
import { keyTermsOf, termsIn } from '../../src/memory/keys';
import { windowMemory } from '../../src/memory/memories';
import { passagesOf, textOf } from '../../src/memory/passages';
import { highlighted, read, reasonFor } from './check';
import { paragraph, pdf, table, textAt, word } from './writers';

const sentencesOf = async (fileName, contents) =>
  passagesOf(await read(fileName, contents)).flatMap(({ sentences }) => sentences.map(textOf));

/** The memory whose value is these words. */
async function memoryOf(fileName, contents, value) {
  for (const passage of passagesOf(await read(fileName, contents))) {
    const sentence = passage.sentences.find((each) => textOf(each).includes(value));
    if (!sentence) continue;
    const start = sentence.block.text.indexOf(value, sentence.start);
    return windowMemory(passage, sentence, { start, end: start + value.length, inTitle: false });
  }
  throw new Error(`No sentence holds ${value}.`);
}

function expectKeyToHold({ passage }, words) {
  expect(termsIn(words)).not.toEqual([]);
  expect([...keyTermsOf(passage).keys()]).toEqual(expect.arrayContaining(termsIn(words)));
}

const notebook = (text) => JSON.stringify({ cells: [{ cell_type: 'markdown', source: text }] });

/** For each format, a file of headings with a paragraph under each. */
const SECTIONS = {
  md: (all) => all.map(([heading, text]) => `## ${heading}\n\n${text}\n`).join('\n'),
  mdx: (all) => SECTIONS.md(all),
  rst: (all) => all.map(([heading, text]) => `${heading}\n--------\n\n${text}\n`).join('\n'),
  txt: (all) => SECTIONS.rst(all),
  adoc: (all) => all.map(([heading, text]) => `== ${heading}\n\n${text}\n`).join('\n'),
  html: (all) => all.map(([heading, text]) => `<h2>${heading}</h2>\n<p>${text}</p>\n`).join(''),
  ipynb: (all) => notebook(SECTIONS.md(all)),
  docx: (all) =>
    word(all.map(([heading, text]) => paragraph(heading, { style: 'Heading2' }) + paragraph(text)).join('')),
};

describe.each(Object.entries(SECTIONS))('.%s', (extension, write) => {
  const fileName = `kestrel-relay.${extension}`;

  test("the file's name and the heading above one of thirty defaults are in its key", async () => {
    const sections = Array.from({ length: 30 }, (_, i) => [`option${i}`, `Default: ${7000 + i}`]);
    const memory = await memoryOf(fileName, write(sections), '7017');
    expectKeyToHold(memory, 'kestrel option17');
    expect(keyTermsOf(memory.passage).has('option16')).toBe(false);
  });

  test.each([
    ['hard wraps', (text) => text.replace(/(.{20,}?) /g, '$1\n')],
    ['one line', (text) => text],
  ])('2,000 characters with %s give the right sentences', async (_name, wrap) => {
    const sentences = Array.from(
      { length: 32 },
      (_, i) => `Run ${i} of Node.js reads .env on 127.0.0.1 at 12:01 a.m. each day.`,
    );
    expect(await sentencesOf(fileName, write([['Jobs', wrap(sentences.join(' '))]]))).toEqual(sentences);
  });

  test('names are found whole and by their parts, and so is a Chinese word in mid-sentence', async () => {
    const text =
      'Pay $1,200 for keepAliveTimeout, MAX_CONTENT_LENGTH, --extra-files, RFC-0011 and @scope/name, 用Egg的默认端口是多少.';
    const memory = await memoryOf(fileName, write([['Names', text]]), 'Pay');
    expectKeyToHold(memory, 'keepalivetimeout maxcontentlength extrafiles rfc0011 scopename 1200');
    expectKeyToHold(memory, 'keep alive timeout max content length extra files rfc 0011 scope name 200 egg');
    expectKeyToHold(memory, '端口');
  });

  test("JavaScript's property names are ordinary words", async () => {
    const memory = await memoryOf(
      fileName,
      write([['constructor', 'Its prototype has toString and valueOf.']]),
      'valueOf',
    );
    expect(evidenceOf(memory)).toMatchObject({
      heading: ['constructor'],
      text: 'Its prototype has toString and valueOf.',
    });
    expectKeyToHold(memory, 'constructor prototype toString');
  });
});

test.each([
  ['a.md', '| Plan | Seats | Price |\n|-|-|-|\n| Basic | 5 | 12 |\n| Team | 25 | 60 |'],
  [
    'a.rst',
    '===== ===== =====\nPlan  Seats Price\n===== ===== =====\nBasic 5     12\nTeam  25    60\n===== ===== =====',
  ],
  ['a.adoc', '|===\n|Plan |Seats |Price\n\n|Basic |5 |12\n|Team |25 |60\n|==='],
  ['a.html', '<table><tr><td>Plan<td>Seats<td>Price<tr><td>Basic<td>5<td>12<tr><td>Team<td>25<td>60</table>'],
  ['a.tsv', 'Plan\tSeats\tPrice\nBasic\t5\t12\nTeam\t25\t60'],
  ['a.docx', word(table(['Plan Seats Price', 'Basic 5 12', 'Team 25 60'].map((row) => row.split(' '))))],
  [
    'a.pdf',
    pdf([
      ['Plan Seats Price', 'Basic 5 12', 'Team 25 60']
        .flatMap((row, y) => row.split(' ').map((cell, x) => textAt(72 + 99 * x, 700 - 18 * y, cell)))
        .join(''),
    ]),
  ],
])('a row of %s is found and shown with its header', async (fileName, contents) => {
  const memory = await memoryOf(fileName, contents, '60');
  expect(evidenceOf(memory).text).toBe('Plan: Team | Seats: 25 | Price: 60');
  expectKeyToHold(memory, 'team price');
});

const ITEMS = [...Array(60).fill('some other thing'), 'gifts'];
const bullets = (mark) => `Never refunded:\n\n${ITEMS.map((item) => `${mark} ${item}\n`).join('')}`;

test.each([
  ['a list', 'a.md', bullets('-')],
  ['a list', 'a.rst', bullets('*')],
  ['a list', 'a.txt', bullets('•')],
  ['a list', 'a.adoc', bullets('*')],
  ['a list', 'a.html', `<p>Never refunded:<ul><li>${ITEMS.join('<li>')}</ul>`],
  [
    'a list',
    'a.docx',
    word(paragraph('Never refunded:') + ITEMS.map((item) => paragraph(item, { level: 0 })).join('')),
  ],
  ['a definition', 'a.md', 'Never refunded\n: gifts'],
  ['a definition', 'a.rst', 'Never refunded\n  gifts'],
  ['a definition', 'a.adoc', 'Never refunded:: gifts'],
  ['a definition', 'a.html', '<dl><dt>Never refunded<dd>gifts</dl>'],
])('the end of %s in %s is found and shown with its lead', async (_kind, fileName, contents) => {
  const memory = await memoryOf(fileName, contents, 'gifts');
  expect(evidenceOf(memory).lead).toMatch(/^Never refunded:?$/);
  expectKeyToHold(memory, 'refunded gifts');
});

test.each(['a.md', 'a.rst', 'a.txt'])('a list of 20,000 items in %s is read whole', async (fileName) => {
  const items = Array.from({ length: 20_000 }, (_, i) => `item ${i}`);
  expect(await sentencesOf(fileName, items.map((item) => `- ${item}\n`).join(''))).toEqual(items);
});

describe.each(['a.md', 'a.mdx', 'a.rst', 'a.txt'])('%s', (fileName) => {
  test.each(['- ', '> ', ': ', '[', '<ul><li>', '.. note:: '])(
    'deep nesting of "%s" loses no text',
    async (opening) => {
      const { blocks } = await read(fileName, `${opening.repeat(2000)}inner\n\nafter`);
      expect(blocks.map((block) => block.text).join(' ')).toMatch(/inner after$/);
    },
  );
});

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const SAVED = {
  'UTF-8': (text) => Buffer.from(text),
  CRLF: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  'a byte-order mark': (text) => Buffer.from(`\uFEFF${text}`),
  'UTF-16': (text) => utf16(text.replaceAll('\n', '\r\n')),
  'big-endian UTF-16': (text) => utf16(text).swap16(),
};
const PROSE = 'The cafe\u0301 👩‍🔬 is open.\nIts 🚀 re\u0301lay is on 8080 today.';
const TEXTS = {
  ...Object.fromEntries(
    ['md', 'mdx', 'rst', 'txt', 'adoc', 'html', 'ipynb'].map((extension) => [
      `a.${extension}`,
      SECTIONS[extension]([['Café', PROSE]]),
    ]),
  ),
  'a.csv': 'Name,Port\nre\u0301lay 🚀,8080\n',
  README: PROSE,
};

test.each(Object.entries(TEXTS))(
  '%s gives the same evidence and highlight however it is saved',
  async (fileName, text) => {
    const clean = evidenceOf(await memoryOf(fileName, text, '8080'));
    for (const [name, save] of Object.entries(SAVED)) {
      const memory = await memoryOf(fileName, save(text), '8080');
      expect(evidenceOf(memory), name).toEqual(clean);
      expect(highlighted(text, placeOf(memory)), name).toBe('8080');
    }
  },
);

test.each(Object.keys(TEXTS))('%s that does not decode is skipped with the cause', async (fileName) => {
  expect(await reasonFor(fileName, Buffer.from('café', 'latin1'))).toContain('not valid UTF-8 or UTF-16');
  expect(await reasonFor(fileName, Buffer.from('text', 'utf16le'))).toContain('binary, or UTF-16 without its mark');
});

test('a stray NUL character is named with its line', async () => {
  expect(await reasonFor('a.md', 'One.\r\nTwo\0.')).toContain('Line 2 holds a NUL character');
});

test('a file that Git LFS has not fetched is skipped with the cause', async () => {
  expect(await reasonFor('a.pdf', 'version https://git-lfs.github.com/spec/v1\noid sha256:0\n')).toContain(
    'git lfs pull',
  );
});
