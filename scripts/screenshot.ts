// npm run screenshot -- [FOLDER] [QUESTION] [OUTPUT] [dark | light | contrast]
import { join, resolve } from 'node:path';
import { packageRoot } from '../src/runtime/package-root';
import { launchEditor } from './editor/launch';
import { installEditorTools } from './editor/tools';

const THEMES = new Map([
  ['dark', 'Dark Modern'],
  ['light', 'Light Modern'],
  ['contrast', 'Default High Contrast'],
]);

const [
  folder = join(packageRoot(), 'test', 'editor', 'workspace'),
  question = 'default keep alive timeout',
  output = join(packageRoot(), 'media', 'screenshot.png'),
  theme = 'dark',
] = process.argv.slice(2);

const settings = {
  'workbench.colorTheme': THEMES.get(theme) ?? theme,
  'window.autoDetectColorScheme': false,
  'editor.hover.above': false,
  'editor.occurrencesHighlight': 'off',
};
const editor = await launchEditor(await installEditorTools(), settings, 1.5);
try {
  const window = await editor.open(resolve(folder));
  await window.runCommand('View: Toggle Primary Side Bar Visibility');
  await window.askFromPalette(question);
  const link = (await window.outcome()).locator('.hop:last-child .place').first();
  if ((await link.count()) > 0) {
    await window.openPlace(link);
    // The selection would hide the highlight.
    await window.page.keyboard.press('ArrowLeft');
    await window.page.keyboard.press('ControlOrMeta+K');
    await window.page.keyboard.press('ControlOrMeta+I');
    const hover = window.page.locator('.monaco-hover:visible');
    await hover.waitFor({ timeout: 10_000 }).catch(() => console.error('No hover appeared.'));
  }
  await window.page.screenshot({ path: output, animations: 'disabled' });
  console.error(`Wrote ${output}`);
} finally {
  await editor.close();
}
