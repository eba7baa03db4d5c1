import type { Command } from 'commander';
import { examples } from './arguments';
import { folderCommand, openFolder, type FolderOptions } from './folder';

export function addMcpCommand(program: Command): void {
  folderCommand(program, 'mcp', 'serve the ask_documents tool to an agent, by MCP over standard input and output')
    .addHelpText('after', examples('mcp ~/project/docs'))
    .action(async (folder: string, options: FolderOptions) => {
      const { serveMcp } = await import('./mcp-server');
      await serveMcp(await openFolder(folder, options, { watch: true }), folder);
    });
}
