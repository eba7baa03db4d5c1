// The peer, in a process of its own: minisearch.ts FOLDER QUESTION...
// It gets our readers, passages, stop words and remembered stems. It stores no text, and writes nothing to disk.
import MiniSearch from 'minisearch';
import { passagesOf, textOf, titleOf } from '../../src/memory/passages';
import { termOf } from '../../src/text/terms';
import { readDocument } from '../../src/workspace/read-document';
import { scan } from '../../src/workspace/scan';
import { costOf, median } from './figures';

const [root = '', ...questions] = process.argv.slice(2);
const [started, before] = [performance.now(), process.resourceUsage()];
const index = new MiniSearch({
  fields: ['title', 'text'],
  storeFields: ['file'],
  processTerm: (word) =>
    termOf({ kind: 'word', form: word.toLowerCase(), start: 0, end: 0, glued: false, capital: false }),
});
for (const found of (await scan(root)).found) {
  const reading = await readDocument(root, found);
  for (const passage of 'document' in reading ? passagesOf(reading.document) : []) {
    const text = [passage.lead ?? '', ...passage.sentences.map(textOf)].join(' ');
    index.add({ id: index.documentCount, file: found.file, title: titleOf(passage).join(' '), text });
  }
}
const cost = costOf(performance.now() - started, process.resourceUsage(), before);

const times = questions.map((question) => {
  const asked = performance.now();
  index.search(question);
  return performance.now() - asked;
});
console.log(JSON.stringify({ ...cost, passages: index.documentCount, msP50: median(times) }));
