// Stands in for the engine process in the client's tests: each question says what to do.
process.on('message', ({ id, question }) => {
  if (question === 'exit') process.exit(3);
  if (question === 'need AVX' && process.env.ASKDOCS_RUNTIME !== 'wasm') process.kill(process.pid, 'SIGILL');
  process.send({ type: 'passages', id, passages: [] });
  process.send({ type: 'result', id, result: { question, folders: process.argv.slice(2), pid: process.pid } });
});
