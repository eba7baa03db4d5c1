// The safetensors layout, for float32 matrices: a length, a JSON header, then the numbers in little-endian order.
import { z } from 'zod';

export interface StoredMatrix {
  shape: [number, number];
  data: Float32Array;
}

const header = z.record(
  z.string(),
  z.object({ dtype: z.literal('F32'), shape: z.tuple([z.int(), z.int()]), data_offsets: z.tuple([z.int(), z.int()]) }),
);

export function toSafetensors(matrices: Record<string, StoredMatrix>): Buffer {
  let end = 0;
  const entries = Object.entries(matrices).map(([name, { shape, data }]) => {
    const start = end;
    end += data.byteLength;
    return [name, { dtype: 'F32', shape, data_offsets: [start, end] }] as const;
  });
  const json = JSON.stringify(Object.fromEntries(entries));
  const text = Buffer.from(json.padEnd(Math.ceil(json.length / 8) * 8));
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(text.length));
  const numbers = Object.values(matrices).map(({ data }) => Buffer.from(data.buffer, data.byteOffset, data.byteLength));
  return Buffer.concat([length, text, ...numbers]);
}

export function fromSafetensors(bytes: Buffer): Record<string, StoredMatrix> {
  const body = 8 + Number(bytes.readBigUInt64LE());
  const entries = Object.entries(header.parse(JSON.parse(bytes.toString('utf8', 8, body))));
  return Object.fromEntries(
    entries.map(
      ([
        name,
        {
          shape,
          data_offsets: [start, end],
        },
      ]) => {
        // Copied, as a view would have to start on a multiple of four.
        const data = new Float32Array(Uint8Array.from(bytes.subarray(body + start, body + end)).buffer);
        return [name, { shape, data }];
      },
    ),
  );
}
