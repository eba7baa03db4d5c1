/** A protocol buffer field: a small whole number, or a short string or message. */
function field(number: number, ...parts: [number] | [string] | number[][]): number[] {
  const [first] = parts;
  if (typeof first === 'number') return [number << 3, first];
  const bytes = typeof first === 'string' ? [...Buffer.from(first)] : (parts as number[][]).flat();
  return [(number << 3) | 2, bytes.length, ...bytes];
}

const FLOAT = 1;
const INT32 = 6;
const tensor = (name: string, type: number) => [field(1, name), field(2, field(1, field(1, type)))];
const toFloat = field(5, field(1, 'to'), field(3, FLOAT), [0xa0, 0x01, 2]);

/** An ONNX model for y = float(ids) + x, written out so that the test needs no binary file. */
export const addingGraph = Uint8Array.from([
  ...field(1, 8),
  ...field(8, field(2, 17)),
  ...field(
    7,
    field(1, field(1, 'ids'), field(2, 'f'), field(4, 'Cast'), toFloat),
    field(1, field(1, 'f'), field(1, 'x'), field(2, 'y'), field(4, 'Add')),
    field(2, 'add'),
    field(11, ...tensor('ids', INT32)),
    field(11, ...tensor('x', FLOAT)),
    field(12, ...tensor('y', FLOAT)),
  ),
]);
