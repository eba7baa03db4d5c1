import * as vscode from 'vscode';
import { EMPTY_QUESTION, NO_FOLDER, type Inquiry } from './inquiry';

/** `given` lets a keybinding or another extension pass the question. */
export async function askCommand(inquiry: Inquiry, given: unknown): Promise<void> {
  // The engine loads and indexes while the user types.
  if (!inquiry.prepare()) {
    const choice = await vscode.window.showInformationMessage(NO_FOLDER, 'Open Folder');
    if (choice) await vscode.commands.executeCommand('vscode.openFolder');
    return;
  }
  const question = typeof given === 'string' ? given : await promptForQuestion();
  if (question !== undefined) inquiry.ask(question);
}

function promptForQuestion(): Thenable<string | undefined> {
  return vscode.window.showInputBox({
    title: 'Ask Documents',
    placeHolder: 'Ask a question about the documents in this workspace',
    validateInput: (question) => (question.trim() === '' ? EMPTY_QUESTION : undefined),
  });
}
