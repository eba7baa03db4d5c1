// Stands where a chat agent would: it calls the language-model tool, and shows the reply.
const vscode = require('vscode');

exports.activate = () => {
  vscode.commands.registerCommand('probe.callTool', async () => {
    const question = await vscode.window.showInputBox({ title: 'Call the Tool' });
    const { content } = await vscode.lm.invokeTool('ask_documents', { input: { question } });
    await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content: content[0].value }));
  });
};
