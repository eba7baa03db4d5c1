// The toolkit is no longer maintained. Only this module imports it, so that it can be replaced here.
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeProgressRing,
  vsCodeTextField,
  type Button,
  type TextField,
} from '@vscode/webview-ui-toolkit';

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
