// A thread of the parser pool, built as dist/parse-worker.mjs.
import { parentPort } from 'node:worker_threads';
import { parseFile, type ParseJob } from './parse-file';

parentPort?.on('message', (job: ParseJob) => {
  void parseFile(job).then((parsed) => parentPort?.postMessage(parsed));
});
