export const MEGABYTE = 2 ** 20;

export const MAX_FILE_BYTES = 50 * MEGABYTE;
/** Once unzipped, or with each reference and alias written out. */
export const MAX_EXPANDED_BYTES = 200 * MEGABYTE;
/** Size alone does not bound memory: `{},` is three bytes in a file, and over sixty once it is read. */
export const MAX_JSON_VALUES = 5_000_000;
export const MAX_CATALOGUE_TOOLS = 20_000;
export const MAX_NESTING_DEPTH = 100;

export const describeCountOverLimit = (limit: number, things: string): string =>
  `more than the limit of ${limit.toLocaleString('en')} ${things}`;

export const describeSizeOverLimit = (bytes: number): string => `larger than the limit of ${bytes / MEGABYTE} MB`;

export const FILE_TOO_LARGE_MESSAGE = describeSizeOverLimit(MAX_FILE_BYTES);
export const TOO_MANY_TOOLS_MESSAGE = describeCountOverLimit(MAX_CATALOGUE_TOOLS, 'tools');
export const NESTED_TOO_DEEP_MESSAGE = `nested deeper than the limit of ${MAX_NESTING_DEPTH} levels`;
