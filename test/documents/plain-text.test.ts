import { test } from 'vitest';
import { check, type Case } from './check';

const cases: Case[] = [
  ['hard wraps are joined', ['One', '  two.', '', '默认端', '口'], ['paragraph One two.', 'paragraph 默认端口']],
  ['nothing is markup', ['*a* <b> `c`'], ['paragraph *a* <b> `c`']],
  [
    'underlined headings',
    ['=====', 'Guide', '=====', '', '1. Ports', '--------', 'Text.', '', '*****'],
    ['heading [Guide]', 'heading [Guide > 1. Ports]', 'paragraph [Guide > 1. Ports] Text.'],
  ],
  [
    'bullets',
    ['Bring:', '- a warm', '  coat', '  1) wool', '• boots', '', 'Go.'],
    [
      'paragraph Bring:',
      'item (Bring:) a warm coat',
      'item (a warm coat) wool',
      'item (Bring:) boots',
      'paragraph Go.',
    ],
  ],
];

test.each(cases)('%s', (_name, source, blocks) => check('a.txt', source, blocks));
