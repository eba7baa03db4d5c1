import type { FrameLocator, Locator, Page } from 'playwright-core';

const ATTEMPTS = 60;

/** A VS Code window, worked as a user would work it. */
export class Workbench {
  readonly panel: FrameLocator;
  readonly quickInput: Locator;
  readonly highlights: Locator;

  constructor(readonly page: Page) {
    this.panel = page.frameLocator('iframe.webview.ready').frameLocator('#active-frame');
    this.quickInput = page.locator('.quick-input-widget');
    this.highlights = page.locator('.view-overlays [class*="TextEditorDecorationType"]');
  }

  async runCommand(title: string): Promise<void> {
    const entry = this.quickInput.locator('.label-name').getByText(title, { exact: true }).first();
    // The palette neither answers keys nor lists an extension's commands until the window has finished starting.
    await this.repeatUntilVisible(entry, async () => {
      await this.page.keyboard.press('Escape');
      await this.page.keyboard.press('F1');
      await this.quickInput.locator('input[type=text]').fill(`>${title}`, { timeout: 2000 });
    });
    await entry.click();
  }

  async askFromPalette(question: string): Promise<void> {
    await this.runCommand('Ask Documents');
    const input = this.quickInput.getByPlaceholder('Ask a question');
    await input.fill(question);
    await input.press('Enter');
  }

  async askInPanel(question: string): Promise<void> {
    const input = this.panel.locator('vscode-text-field input');
    const earlier = await this.panel.locator('.outcome > *').elementHandle();
    await input.fill(question);
    await input.press('Enter');
    await earlier.waitForElementState('hidden');
  }

  /** Waits until the panel has an answer or a failure. */
  async outcome(): Promise<Locator> {
    const outcome = this.panel.locator('.outcome:is([data-phase=answered], [data-phase=failed])');
    await outcome.waitFor();
    return outcome;
  }

  /** Clicks a `file:line` in the panel, and waits for the editor to select the range. */
  async openPlace(link: Locator): Promise<void> {
    await link.click();
    await this.page.locator('.monaco-editor.focused .selected-text').first().waitFor();
  }

  /** Rests the mouse on a highlight, and gives the hover that appears. */
  async hoverOver(highlight: Locator): Promise<Locator> {
    const hover = this.page.locator('.monaco-hover:visible', { hasText: 'Ask Documents' });
    await this.repeatUntilVisible(hover, async () => {
      const box = await highlight.boundingBox();
      await this.page.mouse.move(0, 0);
      if (box) await this.page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 3 });
    });
    return hover;
  }

  private async repeatUntilVisible(goal: Locator, act: () => Promise<void>): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      try {
        await act();
        await goal.waitFor({ timeout: 2000 });
        return;
      } catch (error) {
        if (attempt === ATTEMPTS) throw error;
      }
    }
  }
}
