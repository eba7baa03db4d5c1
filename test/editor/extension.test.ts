import { cp, mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { launchEditor, type Editor } from '../../scripts/editor/launch';
import { installEditorTools } from '../../scripts/editor/tools';
import type { Workbench } from '../../scripts/editor/workbench';

const QUESTION = 'default keep alive timeout';
const eventually = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: 90_000, interval: 250 });

let editor: Editor | undefined;
let whyNoEditor = '';
let scratch: string;
let window: Workbench | undefined;

beforeAll(async () => {
  scratch = await mkdtemp(join(tmpdir(), 'askdocs-workspaces-'));
  const tools = await installEditorTools().catch((error: Error) => {
    if (process.env.CI === 'true') throw error;
    whyNoEditor = error.message;
    process.stderr.write(`The editor tests are skipped. ${whyNoEditor}\n`);
  });
  if (tools) editor = await launchEditor(tools);
}, 1_200_000);

beforeEach(({ skip }) => skip(!editor, whyNoEditor));
afterEach(() => window?.page.close());
afterAll(async () => {
  await editor?.close();
  await rm(scratch, { recursive: true, force: true });
});

async function open(folder?: string) {
  if (!editor) throw new Error(whyNoEditor);
  window = await editor.open(folder);
  return window;
}

describe('the packaged extension in VS Code', { timeout: 400_000 }, () => {
  it('goes from the palette to the answer, the hops, the hover, an edit and the changed answer', async () => {
    const folder = join(scratch, 'harbor docs #1');
    await cp(join(__dirname, 'workspace'), folder, { recursive: true });
    const window = await open(folder);
    const { page, panel, highlights } = window;

    await window.askFromPalette(QUESTION);
    expect(await (await window.outcome()).innerText()).toContain('72000');
    expect(await panel.locator('.short-answer').innerText()).toBe('72000');
    const evidence = panel.locator('.best-answer > .evidence');
    expect(await evidence.locator('.passage').innerText()).toContain('Default: 72000 (72 seconds)');
    expect(await evidence.locator('mark').innerText()).toBe('72000');
    expect(await evidence.locator('.heading-path').innerText()).toContain('keepAliveTimeout');
    expect(await evidence.locator('.place').innerText()).toBe('reference/server.md:7');

    const hops = panel.locator('.hop');
    expect(await hops.count()).toBeGreaterThanOrEqual(2);
    expect(await hops.first().locator('.memory').first().innerText()).toMatch(/\d+%[^]*72000/);
    expect(await hops.last().locator('.value').allTextContents()).toContain('72000');

    await window.openPlace(hops.last().locator('.memory', { hasText: '[72000]' }).locator('.place').first());
    await eventually(() => page.locator('.statusbar').innerText()).toMatch(/Ln 7, Col \d+ \(\d+ selected\)/);

    const answerText = page.locator('.view-line span span', { hasText: '72000' });
    const hover = await (await window.hoverOver(answerText)).innerText();
    for (const part of [QUESTION, 'Hop 1', 'Hop 2', 'Key:', 'Value: 72000']) expect(hover).toContain(part);
    expect(hover).toMatch(/weight \d+%/);
    expect(await highlights.count()).toBeGreaterThan(0);

    // Lines added above move the text, and its hover must move with it.
    await page.keyboard.press('Escape');
    await page.keyboard.press(process.platform === 'darwin' ? 'Meta+ArrowUp' : 'Control+Home');
    await page.keyboard.type('\n\n');
    expect(await (await window.hoverOver(answerText)).innerText()).toContain('Value: 72000');

    await window.openPlace(evidence.locator('.place'));
    await eventually(() => page.locator('.statusbar').innerText()).toMatch(/Ln 9, Col \d+ \(\d+ selected\)/);
    await page.keyboard.press('End');
    await page.keyboard.press('Shift+Home');
    await page.keyboard.insertText('Default: `45000` (45 seconds)');
    await window.askInPanel(QUESTION);
    await eventually(() => panel.locator('.outcome').innerText()).toContain('Unsaved changes in reference/server.md');
    await eventually(() => highlights.count()).toBe(0);

    await window.runCommand('File: Save All Files');
    await eventually(() => readFile(join(folder, 'reference', 'server.md'), 'utf8')).toContain('`45000`');
    await eventually(() => page.locator('.tab.dirty').count()).toBe(0);
    // The watcher hears of a save a moment after it happens.
    await eventually(async () => {
      await window.askInPanel(QUESTION);
      return (await window.outcome()).locator('.short-answer').allInnerTexts();
    }).toEqual(['45000']);

    await eventually(() => highlights.count()).toBeGreaterThan(0);
    await window.runCommand('Clear Attention Highlights');
    await eventually(() => highlights.count()).toBe(0);

    await window.askInPanel('  ');
    await eventually(() => panel.locator('.outcome').innerText()).toContain('Type a question');
  });

  it('shows markup in a document, a file name and a question as text', async () => {
    const markup = '<img src=x onerror=alert(1)> [run](command:workbench.action.closeWindow)';
    const folder = join(scratch, 'markup');
    await mkdir(folder);
    await writeFile(join(folder, '<b>notes.md'), `# Banner\n\nThe login banner text is \`${markup}\` on every host.\n`);
    const window = await open(folder);

    await window.askFromPalette('<i>login</i> banner text');
    const outcome = await window.outcome();
    expect(await outcome.locator('.passage').first().innerText()).toContain(markup);
    expect(await outcome.locator('.place').first().innerText()).toBe('<b>notes.md:3');
    expect(await outcome.locator('img, a, b, i').count()).toBe(0);

    await window.openPlace(outcome.locator('.place').first());
    const hover = await window.hoverOver(window.page.locator('.view-line span span', { hasText: 'login' }));
    expect(await hover.innerText()).toContain(markup);
    expect(await hover.innerText()).toContain('<i>login</i>');
    expect(await hover.locator('.rendered-markdown :is(img, a, i)').count()).toBe(0);
  });

  it('says what to do when no folder is open', async () => {
    const window = await open();
    await window.runCommand('Ask Documents');
    const notice = window.page.locator('.notification-toast', { hasText: 'No folder is open' });
    await notice.getByRole('button', { name: 'Open Folder' }).waitFor();
    expect(await notice.innerText()).toContain('Open a folder of documents');
  });
});
