/** A pattern is a tool id, in which a final `*` stands for anything. */
export const matchesAnyToolPattern = (patterns: readonly string[], tool: string): boolean =>
  patterns.some((pattern) => (pattern.endsWith('*') ? tool.startsWith(pattern.slice(0, -1)) : tool === pattern));
