export const MEGABYTE = 2 ** 20;

export const MAX_FILE_BYTES = 50 * MEGABYTE;
/** Once unzipped, or with each reference and alias written out. */
export const MAX_EXPANDED_BYTES = 200 * MEGABYTE;
/** Size alone does not bound memory: `{},` is three bytes in a file, and over sixty once it is read. */
export const MAX_VALUES = 5_000_000;
export const MAX_TOOLS = 20_000;
export const MAX_DEPTH = 100;

export const moreThan = (limit: number, things: string): string =>
  `more than the limit of ${limit.toLocaleString('en')} ${things}`;

export const largerThan = (bytes: number): string => `larger than the limit of ${bytes / MEGABYTE} MB`;

export const TOO_LARGE = largerThan(MAX_FILE_BYTES);
export const TOO_MANY = moreThan(MAX_TOOLS, 'tools');
export const TOO_DEEP = `nested deeper than the limit of ${MAX_DEPTH} levels`;
