// A knowledge base, one `subject|relation|object` a line, read as a table: its triples are made like any row's.
import type { Block } from './block';
import { findLineStarts } from './document';

/** A row whose first cell is the subject, and whose second stands under the relation. */
function rowOf(line: string, start: number): Block | undefined {
  const parts = line.split(line.includes('\t') ? '\t' : '|');
  const [subject, relation, object] = parts.map((part) => part.trim());
  if (parts.length !== 3 || !subject || !relation || !object) return undefined;
  const text = `${subject} | ${relation}: ${object}`;
  const objectAt = text.length - object.length;
  return {
    kind: 'row',
    heading: [],
    text,
    runs: [
      { text: 0, source: start + line.indexOf(subject), length: subject.length },
      {
        text: subject.length + 3,
        source: start + line.indexOf(relation, (parts[0] ?? '').length),
        length: relation.length,
      },
      { text: objectAt, source: start + line.lastIndexOf(object), length: object.length },
    ],
    literals: [],
    cells: [
      { header: '', start: 0, end: subject.length },
      { header: relation, start: objectAt, end: text.length },
    ],
  };
}

/** The rows, or the number of the first line that is no triple. */
export function readTriples(
  source: string,
): { rows: Block[]; badLine?: undefined } | { rows?: undefined; badLine: number } {
  const starts = findLineStarts(source);
  const rows: Block[] = [];
  for (const [i, start] of starts.entries()) {
    const line = source.slice(start, starts[i + 1]).replace(/[\r\n]+$/, '');
    if (!line.trim()) continue;
    const row = rowOf(line, start);
    if (!row) return { badLine: i + 1 };
    rows.push(row);
  }
  return { rows };
}
