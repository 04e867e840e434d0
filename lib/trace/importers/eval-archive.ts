import { Unzip, UnzipInflate } from 'fflate';
import { MAX_EXPANDED_BYTES, MEGABYTE, moreThan } from '../../catalog/limits';
import { InputError, isInputError, messageOf } from '../../support/errors';
import { checkRecords } from './limits';
import { zstdFor } from './zstd';

// Fed in small pieces, so that no one piece can unzip to much more than the limit.
const PIECE = 2 ** 14;
const SAMPLE = /^samples\/[^/]+\.json$/;

export const isArchive = (bytes: Uint8Array): boolean => bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3;

/** The samples of an `.eval` log, by name. What comes out is counted, since the sizes that a zip states can lie. */
export function unzipSamples(file: string, bytes: Uint8Array, limit = MAX_EXPANDED_BYTES): Map<string, Uint8Array> {
  const pieces = new Map<string, Uint8Array[]>();
  let [size, entries] = [0, 0];
  const archive = new Unzip((entry) => {
    checkRecords(file, ++entries);
    if (!SAMPLE.test(entry.name)) return;
    // A sample that was run again is appended under the same name, and the later one counts.
    const own: Uint8Array[] = [];
    pieces.set(entry.name, own);
    entry.ondata = (error, data) => {
      if (error) throw error;
      size += data.length;
      if (size > limit) throw new InputError(`${file}: it unzips to ${moreThan(limit / MEGABYTE, 'MB')}.`);
      own.push(data);
    };
    entry.start();
  });
  archive.register(UnzipInflate);
  archive.register(zstdFor(file));
  try {
    for (let at = 0; at < bytes.length; at += PIECE)
      archive.push(bytes.subarray(at, at + PIECE), at + PIECE >= bytes.length);
  } catch (cause) {
    if (isInputError(cause)) throw cause;
    throw new InputError(`${file}: the zip is damaged or cut short (${messageOf(cause)}).`, { cause });
  }
  if (pieces.size === 0) throw new InputError(`${file}: the zip holds no samples. Expected an Inspect .eval log.`);
  return new Map([...pieces].map(([name, own]) => [name, Buffer.concat(own)]));
}
