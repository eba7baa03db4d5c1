// npm run screenshot: remakes the pictures in media/screenshots/, from real answers.
// npm run screenshot -- FOLDER: writes every state of the panel there instead, in each theme and in a narrow column.
import { join, resolve } from 'node:path';
import { packageRoot } from '../src/runtime/package-root';
import { launchEditor } from './editor/launch';
import { PANEL_STATES } from './editor/panel-states';
import { installEditorTools } from './editor/tools';
import { THEMES, type Workbench } from './editor/workbench';

const SETTINGS = {
  'workbench.colorTheme': THEMES.dark,
  'window.autoDetectColorScheme': false,
  'editor.hover.above': false,
  'editor.occurrencesHighlight': 'off',
  'editor.lightbulb.enabled': 'off',
  'editor.matchBrackets': 'never',
  'window.commandCenter': false,
};

async function photographAnswers(window: Workbench, folder: string): Promise<void> {
  await window.page.setViewportSize({ width: 1280, height: 960 });
  const outcome = await window.askFromPalette('default keep alive timeout');
  await window.openPlace(outcome.locator('.evidence > .place').first());
  // The selection would cover the highlights.
  await window.page.keyboard.press('End');
  await window.hoverOver('72000');
  await window.page.screenshot({ path: join(folder, 'answer.png'), animations: 'disabled' });

  await window.page.setViewportSize({ width: 1280, height: 1600 });
  await window.useTheme(THEMES.light);
  await window.askInPanel('which office is the team that approves releases in');
  await window.panel.locator('body').screenshot({ path: join(folder, 'two-hop.png'), animations: 'disabled' });
}

async function photographStates(window: Workbench, folder: string): Promise<void> {
  await window.askFromPalette('port');
  await window.runCommand('View: Close Editors in Other Groups');
  const looks = [
    ...Object.entries(THEMES).map(([look, theme]) => ({ look, theme, width: 620 })),
    { look: 'narrow', theme: THEMES.dark, width: 330 },
  ];
  for (const { look, theme, width } of looks) {
    await window.useTheme(theme);
    await window.page.setViewportSize({ width, height: 1800 });
    await window.page.mouse.move(0, 1700);
    for (const [name, state] of Object.entries(PANEL_STATES)) {
      await window.showInPanel(state);
      await window.panel
        .locator('body')
        .screenshot({ path: join(folder, `${name}-${look}.png`), animations: 'disabled' });
    }
  }
}

const [given] = process.argv.slice(2);
const folder = given === undefined ? join(packageRoot(), 'media', 'screenshots') : resolve(given);
const editor = await launchEditor(await installEditorTools());
try {
  const window = await editor.open({
    folder: join(packageRoot(), 'test', 'editor', 'workspace'),
    settings: SETTINGS,
    pixelRatio: given === undefined ? 1.5 : 1,
  });
  await window.runCommand('View: Toggle Primary Side Bar Visibility');
  await (given === undefined ? photographAnswers : photographStates)(window, folder);
  console.error(`Wrote the pictures to ${folder}`);
} finally {
  await editor.close();
}
