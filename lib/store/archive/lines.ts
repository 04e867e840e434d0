import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';

/** A few times the largest file that a service can be imported from. */
const MAX_LINE_BYTES = 256 * 2 ** 20;
const NEWLINE = 0x0a;

/** The lines of a gzipped file, each with its line break. `readline` has no limit, and a small file can unzip to gigabytes. */
export async function* readGzippedLines(file: string): AsyncGenerator<Buffer> {
  let [pieces, size]: [Buffer[], number] = [[], 0];
  // A failure of either stream comes out of the loop.
  const chunks: AsyncIterable<Buffer> = pipeline(createReadStream(file), createGunzip(), () => {});
  for await (let chunk of chunks) {
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE)) {
      yield Buffer.concat([...pieces, chunk.subarray(0, end + 1)]);
      [pieces, size, chunk] = [[], 0, chunk.subarray(end + 1)];
    }
    pieces.push(chunk);
    size += chunk.length;
    if (size > MAX_LINE_BYTES) throw new RangeError(`it is longer than ${MAX_LINE_BYTES / 2 ** 20} MB`);
  }
  if (size > 0) yield Buffer.concat(pieces);
}
