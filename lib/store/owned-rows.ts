/** A draft or a cached answer has no column for its catalogue, so its content starts with that. */
export const tagContent = (catalogue: string, content: object): string => JSON.stringify({ catalogue, ...content });

export const taggedWith = (catalogue: string): { content: { startsWith: string } } => ({
  content: { startsWith: `{"catalogue":${JSON.stringify(catalogue)},` },
});

/** As 0.1.0 stored them. */
export const UNTAGGED = { NOT: { content: { startsWith: '{"catalogue":' } } };
