import { uniq } from 'es-toolkit';
import { z } from 'zod';

/** A named thing, with a digest of each of its parts. The digests show that a part changed, and hold none of its text. */
export const digestedItemSchema = z.object({ name: z.string(), parts: z.record(z.string(), z.string()) });
export type DigestedItem = z.infer<typeof digestedItemSchema>;

export type NamedChanges = { added: string[]; removed: string[]; changed: { name: string; parts: string[] }[] };

export const listDifferingParts = (before: DigestedItem['parts'], after: DigestedItem['parts']): string[] =>
  uniq([...Object.keys(after), ...Object.keys(before)]).filter((part) => before[part] !== after[part]);

export function compareDigestedItems(before: readonly DigestedItem[], after: readonly DigestedItem[]): NamedChanges {
  const [old, now] = [before, after].map((items) => new Map(items.map(({ name, parts }) => [name, parts])));
  return {
    added: after.flatMap(({ name }) => (old?.has(name) ? [] : name)),
    removed: before.flatMap(({ name }) => (now?.has(name) ? [] : name)),
    changed: after.flatMap(({ name, parts }) => {
      const differing = listDifferingParts(old?.get(name) ?? parts, parts);
      return differing.length > 0 ? { name, parts: differing } : [];
    }),
  };
}

export const countNamedChanges = ({ added, removed, changed }: NamedChanges): number =>
  added.length + removed.length + changed.length;
