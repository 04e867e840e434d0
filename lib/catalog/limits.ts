export const MAX_FILE_BYTES = 50 * 2 ** 20;
export const MAX_TOOLS = 20_000;
export const MAX_DEPTH = 100;

export const TOO_LARGE = 'larger than the limit of 50 MB';
export const TOO_MANY = 'more than the limit of 20,000 tools';
export const TOO_DEEP = `nested deeper than the limit of ${MAX_DEPTH} levels`;
