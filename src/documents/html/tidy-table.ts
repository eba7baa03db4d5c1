import { excerptsIn, findAll, type Element } from './tree';

const LONGEST_HEADER = 60;

const cellsOf = (row: Element): Element[] => findAll(row, ({ name }) => name === 'td' || name === 'th');
const as = (name: string, element: Element, children = element.children): Element => ({ ...element, name, children });
const asBlock = (cell: Element): Element => as('div', cell);
const isBold = ({ letters, bold }: Element): boolean => letters > 0 && bold === letters;
const isLabel = (cell: Element): boolean =>
  cell.letters <= LONGEST_HEADER && excerptsIn(cell).some(({ text }) => /\p{L}/u.test(text));

/** Pages and Word files use tables for layout, and often mark a header only by its looks. This gives what was meant. */
export function tidyTables(table: Element): Element[] {
  const rows = findAll(table, ({ name }) => name === 'tr');
  const grid = rows.map(cellsOf);
  const captions = findAll(table, ({ name }) => name === 'caption' || name === 'tr').filter(
    ({ name }) => name !== 'tr',
  );
  const holdsSections = [...table.holds].some((name) => /^(?:h\d|table)$/.test(name));
  const hasHeaders = grid.some((cells) => cells.some(({ name }) => name === 'th'));
  const titles = grid.findIndex((cells) => cells.length > 1);
  if (rows.length === 0) return [asBlock(table)];
  if (table.attributes.role === 'presentation' || (!hasHeaders && (holdsSections || titles < 0))) {
    return [...captions, ...grid.flat()].map(asBlock);
  }

  // Each row of a table of properties has its header on the left.
  if (grid.every(([key, value, more]) => key?.name === 'th' && value?.name === 'td' && !more)) {
    const tables = grid.map((cells) =>
      as(
        'table',
        table,
        cells.map((cell) => as('tr', cell, [{ ...cell, attributes: {} }])),
      ),
    );
    return [...captions.map(asBlock), ...tables];
  }

  const [first, ...body] = rows.slice(Math.max(titles, 0));
  if (!first) return [table];
  const cells = cellsOf(first);
  const named = cells.filter((cell, column) => column > 0 || cell.letters > 0);
  const isHeader =
    named.every(({ name }) => name === 'th') ||
    (body.length > 0 && (named.every(isBold) || (cells.length > 2 && named.every(isLabel))));
  if (!isHeader) return [table];
  const header = as(
    'tr',
    first,
    cells.map((cell) => as('th', cell)),
  );
  return [
    ...[...captions, ...grid.slice(0, Math.max(titles, 0)).flat()].map(asBlock),
    as('table', table, [header, ...body]),
  ];
}
