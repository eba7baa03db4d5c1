import type { Command } from 'commander';
import type { Engine, EngineOptions } from '../engine/engine';
import { warn } from './output';

export interface FolderOptions {
  store?: string;
}

/** Adds a command that works on a folder of documents, with the options that all such commands share. */
export const folderCommand = (program: Command, name: string, description: string): Command =>
  program
    .command(name)
    .description(description)
    .argument('<folder>', 'the folder of documents')
    .option('--store <dir>', "where to keep the index and what was learned (default: the user's own folders)");

export async function openFolder(folder: string, { store }: FolderOptions, more?: EngineOptions): Promise<Engine> {
  const { Engine } = await import('../engine/engine');
  return Engine.open([folder], { store, warn, ...more });
}
