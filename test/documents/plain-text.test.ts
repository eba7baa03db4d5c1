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
    'numbered headings',
    ['2. Ports', '', '2.1. TLS', '', '   Text.', '', '2.2 It is a clause.', '', '3. Disks'],
    [
      'heading [2. Ports]',
      'heading [2. Ports > 2.1. TLS]',
      'paragraph [2. Ports > 2.1. TLS] Text.',
      'paragraph [2. Ports > 2.1. TLS] 2.2 It is a clause.',
      'heading [3. Disks]',
    ],
  ],
  ['numbered steps are no headings', ['1. Stop it', '', '2. Start it'], ['item Stop it', 'item Start it']],
  [
    "an RFC's running footer and header",
    ['One.', '', 'Lee    Informational    [Page 3]', '\f', 'RFC 9999    Relays    June 1999', '', 'Two.'],
    ['paragraph One.', 'paragraph Two.'],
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
