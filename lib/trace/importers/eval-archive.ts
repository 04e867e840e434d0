import { Unzip, UnzipInflate } from 'fflate';
import { describeCountOverLimit, MAX_EXPANDED_BYTES, MEGABYTE } from '../../catalog/limits';
import { getErrorMessage, InputError, isInputError } from '../../support/errors';
import { assertLogRecordLimit } from './limits';
import { createZstdDecoder } from './zstd';

// Fed in small pieces, so that no one piece can unzip to much more than the limit.
const CHUNK_BYTES = 2 ** 14;
const SAMPLE_PATH_PATTERN = /^samples\/[^/]+\.json$/;

export const isZipArchive = (bytes: Uint8Array): boolean => bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3;

/** The samples of an `.eval` log, by name. What comes out is counted, since the sizes that a zip states can lie. */
export function unzipInspectSamples(
  file: string,
  bytes: Uint8Array,
  limit = MAX_EXPANDED_BYTES,
): Map<string, Uint8Array> {
  const pieces = new Map<string, Uint8Array[]>();
  let [size, entries] = [0, 0];
  const archive = new Unzip((entry) => {
    assertLogRecordLimit(file, ++entries);
    if (!SAMPLE_PATH_PATTERN.test(entry.name)) return;
    // A sample that was run again is appended under the same name, and the later one counts.
    const own: Uint8Array[] = [];
    pieces.set(entry.name, own);
    entry.ondata = (error, data) => {
      if (error) throw error;
      size += data.length;
      if (size > limit)
        throw new InputError(`${file}: it unzips to ${describeCountOverLimit(limit / MEGABYTE, 'MB')}.`);
      own.push(data);
    };
    entry.start();
  });
  archive.register(UnzipInflate);
  archive.register(createZstdDecoder(file));
  try {
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
      archive.push(bytes.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= bytes.length);
  } catch (cause) {
    if (isInputError(cause)) throw cause;
    throw new InputError(`${file}: the zip is damaged or cut short (${getErrorMessage(cause)}).`, { cause });
  }
  if (pieces.size === 0) throw new InputError(`${file}: the zip holds no samples. Expected an Inspect .eval log.`);
  return new Map([...pieces].map(([name, own]) => [name, Buffer.concat(own)]));
}
