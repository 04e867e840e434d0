import { sortBy } from 'es-toolkit';
import { z } from 'zod';

export const MAX_TITLE = 120;
export const MAX_SUMMARY = 10_000;

/** In place of a proof's id. */
export const NO_PROOF = 'none';

const fingerprints = z.array(z.string().max(64)).max(20_000).default([]);

/** What the analyst has chosen for one campaign's report. */
export const presentationSchema = z.object({
  title: z.string().trim().max(MAX_TITLE, `A title has at most ${MAX_TITLE} characters.`).default(''),
  summary: z.string().trim().max(MAX_SUMMARY, 'A summary has at most 10,000 characters.').default(''),
  order: fingerprints,
  /** Kept in place of the chosen ones, so that a finding which comes up later is never hidden unseen. */
  leftOut: fingerprints,
  /** Absent for the latest that fits. */
  proof: z.string().max(64).optional(),
});
export type Presentation = z.infer<typeof presentationSchema>;

/** Those that `order` names come first, and the rest stay as they were. */
export function inOrder<T extends { fingerprint: string }>(findings: readonly T[], order: readonly string[]): T[] {
  const places = new Map(order.map((fingerprint, at) => [fingerprint, at]));
  return sortBy(findings, [({ fingerprint }) => places.get(fingerprint) ?? order.length]);
}

export function arrange<T extends { fingerprint: string }>(
  findings: readonly T[],
  { order, leftOut }: Pick<Presentation, 'order' | 'leftOut'>,
): (T & { number: number; isShown: boolean })[] {
  const hidden = new Set(leftOut);
  return inOrder(findings, order)
    .map((finding) => ({ ...finding, isShown: !hidden.has(finding.fingerprint) }))
    .sort((a, b) => Number(b.isShown) - Number(a.isShown))
    .map((finding, at) => ({ ...finding, number: at + 1 }));
}

export interface Merged {
  /** As it is now stored. */
  presentation: Presentation;
  conflicts: (keyof Presentation)[];
}
