import axe from 'axe-core';
import { expect, it } from 'vitest';
import { PANEL_STATES } from '../../../scripts/editor/panel-states';
import { THEMES } from '../../../scripts/editor/workbench';
import { textOf, useWindow, window } from './session';

export function panel() {
  useWindow(() => ({}));

  it('says what to do when no folder is open', async () => {
    await window.runCommand('Ask Documents');
    await window.notification('No folder is open').getByRole('button', { name: 'Open Folder' }).waitFor();
    await window.runCommand('Ask Documents: Open Panel');
    await textOf(window.panel.locator('.outcome')).toContain('Open a folder of documents');
    await window.runCommand('Notifications: Clear All Notifications');
  });

  it('lays out rows, lists, code, two hops, a conflict and "not found"', async () => {
    const texts = (selector: string) => window.panel.locator(selector).allInnerTexts();
    await window.showInPanel(PANEL_STATES['how-to']);
    expect(await texts('.answer :is(.lead, li, pre)')).toEqual([
      'To roll back:',
      'Stop the rollout, and do not delete the old release.',
      'Run:',
      'harbor release undo --to previous\nharbor status',
    ]);
    expect(await texts('.answer .passage > .quiet')).toEqual(['Continues in the document…']);
    expect(await texts('.notice')).toEqual([expect.stringContaining('Only 1,240 of 3,100 files')]);

    await window.showInPanel(PANEL_STATES['two-hop']);
    expect(await texts('.answer .place')).toEqual(['guides/deploying.md:3', 'teams.pdf, page 2']);
    expect(await texts('.answer .cells div:has(mark) > *')).toEqual(['Office', 'Lisbon']);

    await window.showInPanel(PANEL_STATES.conflict);
    expect(await texts('.short-answer')).toEqual(['72000', '5000']);
    expect(await texts('main > [role=status]')).toEqual(['Likely: 72000. The sources disagree.']);

    await window.showInPanel(PANEL_STATES['not-found']);
    expect(await texts('.outcome > h2, .related > h3')).toEqual([
      'Not found in these documents',
      'Related passages, not answers',
    ]);
    expect(await texts('.short-answer, .related mark')).toEqual([]);
  });

  it('is worked by keyboard, from the question down to the memories', async () => {
    await window.showInPanel(PANEL_STATES.answer);
    await window.questionBox.focus();
    const stops = [];
    for (let i = 0; i < 10; i++) {
      await window.page.keyboard.press('Tab');
      stops.push(await window.panel.locator('main :focus').first().textContent());
    }
    expect(stops).toEqual([
      ...['Ask', expect.stringContaining('All documents'), 'Copy', 'reference/server.md:7', 'Right', 'Wrong'],
      ...['Less likely answers (1)', 'How this was found', 'Best keyword matches', 'reference/server.md:7'],
    ]);
    await window.questionBox.fill('');
    await window.questionBox.press('ArrowUp');
    expect(await window.questionBox.inputValue()).toBe(PANEL_STATES.answer.history[0]);
  });

  it.each(Object.values(THEMES))('has no accessibility violation in any state, in %s', async (theme) => {
    await window.useTheme(theme);
    const page = window.panel.locator('html');
    await page.evaluate((_, source) => (0, eval)(source), axe.source);
    for (const [name, state] of Object.entries(PANEL_STATES)) {
      await window.showInPanel(state);
      const { violations, passes } = await page.evaluate(() => {
        for (const folded of document.querySelectorAll('details')) folded.open = true;
        for (const animation of document.getAnimations()) animation.finish();
        return globalThis.axe.run({ preload: false });
      });
      const found = violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
      expect.soft(found, name).toEqual([]);
      expect(passes.map(({ id }) => id)).toContain('color-contrast');
    }
  });

  it('fits a narrow column in every state', async () => {
    await window.runCommand('View: Close Editors in Other Groups');
    await window.page.setViewportSize({ width: 320, height: 800 });
    const page = window.panel.locator('html');
    await textOf(window.panel.locator('h1')).toBe('Ask Documents');
    await expect.poll(() => page.evaluate(() => innerWidth), { timeout: 90_000 }).toBeLessThan(300);
    for (const [name, state] of Object.entries(PANEL_STATES)) {
      await window.showInPanel(state);
      expect.soft(await page.evaluate((html) => html.scrollWidth - html.clientWidth), name).toBe(0);
    }
  });
}
