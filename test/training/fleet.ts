// A small invented world: ships, their captains, home ports and launch years, and where each captain was born.
import { join } from 'node:path';
import { folderWith } from '../fixtures';

const SYLLABLES = ['ba', 'do', 'fi', 'ga', 'ku', 'le', 'mo', 'ni', 'pa', 'ro'];
const nameFor = (first, i) => first + SYLLABLES[i % 10] + SYLLABLES[Math.floor(i / 10)];

export const SHIPS = Array.from({ length: 80 }, (_, i) => ({
  ship: nameFor('Sel', i),
  captain: `${nameFor('An', i)} ${nameFor('Vor', i)}`,
  port: `Port ${nameFor('Tar', i)}`,
  year: `${1801 + i}`,
  town: nameFor('Ul', i),
}));

export const TRIPLES = SHIPS.flatMap(({ ship, captain, port, year, town }) => [
  `${ship}|captain|${captain}\n`,
  `${ship}|home_port|${port}\n`,
  `${ship}|launched|${year}\n`,
  `${captain}|born_in|${town}\n`,
  `${captain}|born_on|${Number(year) - 100}\n`,
]).join('');

export const ARTICLES = Object.fromEntries(
  SHIPS.map(({ ship, captain, port, year }, i) => [
    `ships/${i}.md`,
    `# ${ship}\n\nShe was launched in ${year}.\n\nHer master is ${captain}.\n\nShe sails out of ${port}.\n`,
  ]),
);

export const aboutShip = ({ ship, captain, port, year }) => [
  [`who commands ${ship}?`, captain],
  [`where is ${ship} based?`, port],
  [`when was ${ship} built?`, year],
];
export const whichShip = ({ ship, captain }) => [[`which vessel does ${captain} lead?`, ship]];
export const aboutCaptain = ({ ship, town, year }) => [
  [`where does the captain of ${ship} come from?`, town],
  [`when was the captain of ${ship} born?`, `${Number(year) - 100}`],
];

export const jsonLines = (items) => items.map((item) => `${JSON.stringify(item)}\n`).join('');

/** The paths of a source, and of questions about different ships to train and to test on. */
export function fleet(kind, ...askers) {
  const lines = (ships) =>
    ships
      .flatMap((ship) => askers.flatMap((ask) => ask(ship)))
      .map(([question, answer]) => `1 ${question}\t${answer}\n`)
      .join('');
  const folder = folderWith({
    ...(kind === 'triples' ? { 'ships/kb.txt': TRIPLES } : ARTICLES),
    'train.txt': lines(SHIPS.slice(0, 60)),
    'test.txt': lines(SHIPS.slice(60)),
  });
  return {
    folder: join(folder, 'ships'),
    source: join(folder, kind === 'triples' ? 'ships/kb.txt' : 'ships'),
    questions: join(folder, 'train.txt'),
    unseen: join(folder, 'test.txt'),
    out: join(folder, 'model'),
  };
}
