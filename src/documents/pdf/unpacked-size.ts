import { inflateSync } from 'node:zlib';
import { UserError } from '../../protocol/user-error';

const STREAM_MEGABYTES = 200;
/** Deflate packs no tighter than this. */
const TIGHTEST = 1032;
const DICTIONARY_BYTES = 1000;
const NEVER_UNPACKED = /\/(?:Image|EmbeddedFile)\b/;

/** PDF.js unpacks a page's drawing whole, into memory that a thread's limit does not count. */
export function checkUnpackedSize(bytes: Uint8Array): void {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const maxOutputLength = STREAM_MEGABYTES * 2 ** 20;
  for (let at = file.indexOf('stream'); at >= 0;) {
    const end = file.indexOf('endstream', at);
    if (end < 0) return;
    if ((end - at) * TIGHTEST > maxOutputLength) {
      const dictionary =
        file
          .toString('latin1', Math.max(at - DICTIONARY_BYTES, 0), at)
          .split(/\bobj\b/)
          .at(-1) ?? '';
      const packed = file.subarray(file.indexOf('\n', at) + 1, end);
      if (!NEVER_UNPACKED.test(dictionary) && exceeds(packed, maxOutputLength)) {
        throw new UserError(
          `A part of it unpacks to more than ${STREAM_MEGABYTES} MB. Export it again with simpler drawings.`,
        );
      }
    }
    at = file.indexOf('stream', end + 'endstream'.length);
  }
}

/** What is damaged, encrypted or packed in another way is left to PDF.js. */
function exceeds(packed: Buffer, maxOutputLength: number): boolean {
  try {
    inflateSync(packed, { maxOutputLength });
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
  }
}
