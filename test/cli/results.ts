// Results written by hand, for the cases that no model can be relied on to give.
export const evidence = (file, text, more = {}) => ({
  file,
  line: 3,
  column: 0,
  endLine: 3,
  endColumn: text.length,
  text,
  blocks: [],
  heading: [],
  ...more,
});

export const answer = (text, confidence, place, more = {}) => ({ text, confidence, evidence: place, via: [], ...more });

export const result = (answers, more = {}) => ({
  question: 'default port',
  abstained: false,
  ms: 1,
  answers,
  hops: [],
  hashed: { count: 9, read: 4 },
  ...more,
});

export const CONFLICT = result([
  answer('80', 0.5, evidence('new.md', 'The port is 80.', { heading: ['Server', 'Port'] })),
  answer('8080', 0.45, evidence('old.pdf', 'The port is 8080.', { page: 7 }), { disagrees: true }),
]);

export const TWO_HOPS = result([
  answer(null, 0.9, evidence('run.ipynb', 'a\nb', { lead: 'Run:', cell: { index: 1, line: 2 } }), {
    via: [evidence('team.md', 'Kim runs it.')],
  }),
]);

export const NOT_FOUND = result([answer('5', 0.1, evidence('a.md', 'Try 5 times.'))], { abstained: true });
