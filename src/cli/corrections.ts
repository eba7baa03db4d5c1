import type { Command } from 'commander';
import type { ListedCorrection } from '../protocol/learning-messages';
import { UsageError } from '../protocol/user-error';
import { examples } from './arguments';
import { folderCommand, openFolder, type FolderOptions } from './folder';
import { oneLine, print, printJson, warn } from './output';

interface CorrectionsOptions extends FolderOptions {
  delete?: string[];
  export?: string;
  import?: string;
  json?: boolean;
}

export function addCorrectionsCommand(program: Command): void {
  folderCommand(program, 'corrections', "list, delete, import or export a folder's corrections")
    .option('--import <file>', 'add the corrections or labelled questions of a JSON Lines file')
    .option('--delete <ids...>', 'delete these corrections')
    .option('--export <file>', 'write all corrections to a JSON Lines file')
    .option('--json', 'print JSON')
    .addHelpText('after', examples('corrections docs', 'corrections docs --export corrections.jsonl'))
    .action(run);
}

function describe({ id, state, right, question, answers, place }: ListedCorrection): string {
  const where = place ? `${place.file}:${place.line}` : state === 'stale' ? 'its text is gone' : 'not in the documents';
  const answer = [answers[0], where].filter(Boolean).join(', ');
  return `${oneLine(id)}  ${state.padEnd(6)}  ${oneLine(`${question} → ${right ? '' : 'not '}${answer}`)}`;
}

async function run(folder: string, options: CorrectionsOptions): Promise<void> {
  const { corrections } = (await openFolder(folder, options)).learning;
  if (options.delete) {
    const known = new Set((await corrections.list()).map(({ id }) => id));
    const unknown = options.delete.find((id) => !known.has(id));
    if (unknown !== undefined)
      throw new UsageError(`There is no correction "${unknown}". Run this without options to list them.`);
  }
  if (options.import !== undefined) warn(`Imported: ${await corrections.import(options.import)}.`);
  if (options.delete) warn(`Deleted: ${await corrections.delete(options.delete)}.`);
  if (options.export !== undefined) warn(`Exported: ${await corrections.export(options.export)}.`);
  const listed = await corrections.list();
  if (options.json) printJson({ corrections: listed });
  else print(listed.map(describe).join('\n') || 'There are no corrections.');
}
