// The engine's own process, which the editor forks with the workspace's folders as arguments.
import type { EngineReply, EngineRequest } from '../protocol/engine-messages';
import { messageOf } from '../protocol/user-error';
import { Engine } from './engine';

let opening: Promise<Engine> | undefined;

function reply(message: EngineReply): void {
  if (process.connected) process.send?.(message);
}

/** A folder that was missing may be there at the next question, so a failure to open is not kept. */
function open(): Promise<Engine> {
  opening ??= Engine.open(process.argv.slice(2), { watch: true, warn: console.error }).catch((error: unknown) => {
    opening = undefined;
    throw error;
  });
  return opening;
}

async function serve({ id, question }: Extract<EngineRequest, { type: 'ask' }>): Promise<void> {
  try {
    const engine = await open();
    const result = await engine.ask(question, {
      onPassages: (passages) => {
        reply({ type: 'passages', id, passages });
      },
    });
    reply({ type: 'result', id, result });
  } catch (error) {
    reply({ type: 'failure', id, message: messageOf(error) });
  }
}

process.on('message', (request: EngineRequest) => {
  if (request.type === 'ask') void serve(request);
});
process.on('disconnect', () => process.exit());
// The channel may have closed while this module was loading.
if (!process.connected) process.exit();
