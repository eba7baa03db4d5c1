// The engine's own process, which the editor forks with the workspace's folders as arguments.
import type { EngineRequest } from '../protocol/engine-messages';
import { EngineServer } from './server';

const server = new EngineServer(process.argv.slice(2), (message) => {
  if (process.connected) process.send?.(message);
});

process.on('message', (request: EngineRequest) => void server.receive(request));
process.on('disconnect', () => process.exit());
// The channel may have closed while this module was loading.
if (!process.connected) process.exit();
