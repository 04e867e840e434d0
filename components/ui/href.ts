import { z } from 'zod';

// Schemas for URL query parameters. An invalid value is treated as absent.
export const optionalTextParamSchema = z.string().optional().catch(undefined);
export const optionalCountParamSchema = z.coerce.number().int().min(1).max(1e9).optional().catch(undefined);

export function buildHref(path: string, query: Record<string, string | number | undefined>): string {
  const entries = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  return entries.length > 0 ? `${path}?${new URLSearchParams(entries)}` : path;
}
