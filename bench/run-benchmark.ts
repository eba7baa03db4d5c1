import type { Command } from 'commander';
import { UserError } from '../src/protocol/user-error';

/** Bad input gets its message; anything else is a fault in the benchmark, and keeps its stack. */
export async function runBenchmark(command: Command): Promise<void> {
  try {
    await command.parseAsync();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    command.error(error.message, { exitCode: 2 });
  }
}
