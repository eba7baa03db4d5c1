import { Command, CommanderError, InvalidArgumentError } from 'commander';
import { version } from '../../package.json';
import { messageOf, UsageError } from '../protocol/user-error';
import { askCommand, indexCommand, trainCommand, warn } from './commands';

function wholeNumber(value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value)) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return Number(value);
}

const program = new Command('askdocs')
  .description('Answers questions from a folder of documents, offline, with the sentence that proves it.')
  .version(version)
  .showHelpAfterError(
    'Put a question in quotes, and after -- if it is a single flag. Add --help to see how to call it.',
  )
  .addHelpText('after', '\nExample:\n  askdocs ask docs "default keep alive timeout"')
  .exitOverride();

const folderCommand = (name: string, description: string): Command =>
  program
    .command(name)
    .description(description)
    .argument('<folder>', 'the folder of documents')
    .option('--json', 'print JSON')
    .option('--store <dir>', "where to keep the index (default: the user's cache folder)");

folderCommand('ask', 'answer a question')
  .argument('[question]', 'the question, in quotes')
  .option('--top <n>', 'the most answers to give', wholeNumber, 5)
  .option('--batch <file>', 'answer each {"id", "question"} line of a file, one JSON result a line')
  .option('--model <dir>', 'a model that "askdocs train" wrote (default: the bundled one)')
  .action(askCommand);

folderCommand('index', 'bring the index up to date, and list the files that were skipped').action(indexCommand);

program
  .command('train')
  .description("train the network's A, B and R, and calibrate its confidence")
  .requiredOption('--data <dir>', 'the folder that holds reading/ and workspaces/train/')
  .requiredOption('--out <dir>', 'the folder to write the model to')
  .option('--encoder <dir>', 'the folder of the encoder that gives the features (default: the bundled one)')
  .option('--cache <dir>', "keep the encoder's outputs here, so that a second run is quick")
  .option('--validate <names...>', 'the workspaces to leave out in turn, and calibrate on')
  .option('--seed <n>', 'the seed of the starting weights and of the order of examples (default: 1)', wholeNumber)
  .action(trainCommand);

// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') warn(`askdocs: The output cannot be written: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? 0 : 1);
});

// A question may begin with a flag, as in "--extra-files meaning". No option has a space in its name.
const args = process.argv.slice(2);
const flagQuestion = args.includes('--') ? -1 : args.findIndex((arg) => /^-[^=\s]*\s/.test(arg));
if (flagQuestion >= 0) args.push('--', ...args.splice(flagQuestion, 1));

program.parseAsync(args, { from: 'user' }).catch((error: unknown) => {
  // Commander has printed its own message.
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode ? 2 : 0;
    return;
  }
  warn(`askdocs: ${messageOf(error)}`);
  process.exitCode = error instanceof UsageError ? 2 : 1;
});
