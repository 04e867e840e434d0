import { z } from 'zod';

// For values in the URL. One that makes no sense counts as left out.
export const optionalText = z.string().optional().catch(undefined);
export const optionalCount = z.coerce.number().int().min(1).max(1e9).optional().catch(undefined);

export function hrefOf(path: string, query: Record<string, string | number | undefined>): string {
  const entries = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  return entries.length > 0 ? `${path}?${new URLSearchParams(entries)}` : path;
}
