import type { AsyncFlateStreamHandler, UnzipDecoderConstructor } from 'fflate';
import { Decompress } from 'fzstd';
import { describeCountOverLimit, describeSizeOverLimit, MEGABYTE } from '../../catalog/limits';
import { InputError } from '../../support/errors';

// The window size that Inspect's logs use.
const DEFAULT_WINDOW = 2 * MEGABYTE;
const MAX_WINDOW = 128 * MEGABYTE;
const MAX_BLOCKS = 20_000;

/** The library takes no limit on the window, and shows it only in its state. */
const getWindowSize = (stream: Decompress): number => (stream as unknown as { s: { w?: Uint8Array } }).s.w?.length ?? 0;

/**
 * Unzips one file's entries that are compressed with Zstandard, as Inspect's newer logs are. The library copies its
 * whole window after each block, however small, so a few bytes could otherwise take minutes and gigabytes.
 */
export function createZstdDecoder(file: string): UnzipDecoderConstructor {
  let blocks = 0;
  function count(window: number): void {
    if (window > MAX_WINDOW)
      throw new InputError(`${file}: its Zstandard window is ${describeSizeOverLimit(MAX_WINDOW)}.`);
    blocks += Math.ceil(window / DEFAULT_WINDOW) || 1;
    if (blocks > MAX_BLOCKS)
      throw new InputError(`${file}: it holds ${describeCountOverLimit(MAX_BLOCKS, 'Zstandard blocks')}.`);
  }

  return class {
    static compression = 93;
    ondata: AsyncFlateStreamHandler = () => {};
    private readonly stream: Decompress = new Decompress((data, final = false) => {
      if (!final) count(getWindowSize(this.stream));
      this.ondata(null, new Uint8Array(data), final);
    });

    push(data: Uint8Array, final: boolean): void {
      this.stream.push(data, final);
    }
  };
}
