// The toolkit is no longer maintained. Only this module imports it, so that it can be replaced here.
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeProgressRing,
  vsCodeTextField,
  type Button,
  type TextField,
} from '@vscode/webview-ui-toolkit';
import { element } from './element';

declare global {
  interface HTMLElementTagNameMap {
    'vscode-button': Button;
    'vscode-text-field': TextField;
  }
}

provideVSCodeDesignSystem().register(vsCodeButton(), vsCodeProgressRing(), vsCodeTextField());

export function button(label: string, appearance: 'primary' | 'secondary', onClick: () => void): HTMLElement {
  const made = document.createElement('vscode-button');
  made.appearance = appearance;
  made.textContent = label;
  made.addEventListener('click', onClick);
  return made;
}

export function textField(label: string, placeholder: string): HTMLElement & { value: string } {
  const made = document.createElement('vscode-text-field');
  made.textContent = label;
  made.placeholder = placeholder;
  return made;
}

/** Decoration only: the text beside it says what is going on. */
export function spinner(): HTMLElement {
  const made = document.createElement('vscode-progress-ring');
  made.ariaHidden = 'true';
  return made;
}

/** A lesser action, which looks like a link. `name` tells a screen reader what it acts on. */
export function action(label: string, onClick: (made: HTMLElement) => void, name?: string): HTMLElement {
  const made = element('button', 'link', label);
  if (name) made.ariaLabel = name;
  made.addEventListener('click', () => onClick(made));
  return made;
}

/** Decoration only: a figure stands beside it. `share` is from 0 to 1. */
export function bar(share: number): HTMLElement {
  const fill = element('span', 'fill');
  // The content security policy allows styles set this way, though not style attributes.
  fill.style.width = `${share * 100}%`;
  return element('span', 'bar', fill);
}

export function progressBar(label: string, done: number, total: number): HTMLElement {
  const share = total > 0 ? done / total : 0;
  return Object.assign(bar(share), {
    role: 'progressbar',
    ariaLabel: label,
    ariaValueNow: `${Math.round(share * 100)}`,
  });
}
