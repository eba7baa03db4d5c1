// Stands in for the engine process in the client's tests: each question says what to do.
const told = [];
process.on('message', (request) => {
  const { type, id, question } = request;
  if (type !== 'ask') return told.push(request);
  if (question === 'never') return;
  if (question === 'exit') process.exit(3);
  if (question === 'need AVX' && process.env.ASKDOCS_RUNTIME !== 'wasm') process.kill(process.pid, 'SIGILL');
  if (question === 'fail') return process.send({ type: 'failure', id, message: 'Ask something else.' });
  process.send({ type: 'passages', id, passages: [] });
  process.send({ type: 'result', id, result: { question, told, folders: process.argv.slice(2) } });
});
