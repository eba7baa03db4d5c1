import type { Command } from 'commander';
import type { TrainOptions } from '../training/train-model';
import { wholeNumber } from './arguments';
import { printJson, warn } from './output';

export function addTrainCommand(program: Command): void {
  program
    .command('train')
    .description("train the network's A, B and R, and calibrate its confidence")
    .requiredOption('--data <dir>', 'the folder that holds reading/ and workspaces/train/')
    .requiredOption('--out <dir>', 'the folder to write the model to')
    .option('--encoder <dir>', 'the folder of the encoder that gives the features (default: the bundled one)')
    .option('--cache <dir>', "keep the encoder's outputs here, so that a second run is quick")
    .option('--validate <names...>', 'the workspaces to leave out in turn, and calibrate on')
    .option('--seed <n>', 'the seed of the starting weights and of the order of examples (default: 1)', wholeNumber)
    .action(async (options: TrainOptions) => {
      const { trainModel } = await import('../training/train-model');
      printJson(await trainModel(options, warn));
    });
}
