import { sortBy } from 'es-toolkit';
import { z } from 'zod';
import { MAX_VIEW_NAME_LENGTH } from '../picture/saved-view';

export const MAX_REPORT_TITLE_LENGTH = 120;
export const MAX_REPORT_SUMMARY_LENGTH = 10_000;

/** Stored in place of a proof's id when the report is to show no proof. */
export const NO_PROOF_ID = 'none';

const fingerprintsSchema = z.array(z.string().max(64)).max(20_000).default([]);

/** What the analyst has chosen for one campaign's report. */
export const reportCustomisationSchema = z.object({
  title: z
    .string()
    .trim()
    .max(MAX_REPORT_TITLE_LENGTH, `A title has at most ${MAX_REPORT_TITLE_LENGTH} characters.`)
    .default(''),
  summary: z.string().trim().max(MAX_REPORT_SUMMARY_LENGTH, 'A summary has at most 10,000 characters.').default(''),
  order: fingerprintsSchema,
  /** The hidden findings are stored, and not the shown ones, so that a new finding is shown by default. */
  leftOut: fingerprintsSchema,
  /** The names of the saved views to show. */
  views: z.array(z.string().max(MAX_VIEW_NAME_LENGTH)).max(1000).default([]),
  /** A proof's id. If absent, the report uses the latest proof that applies. */
  proof: z.string().max(64).optional(),
});
export type ReportCustomisation = z.infer<typeof reportCustomisationSchema>;

/** Findings whose fingerprints are in `order` come first. The rest keep their order. */
export function sortFindingsByChosenOrder<T extends { fingerprint: string }>(
  findings: readonly T[],
  order: readonly string[],
): T[] {
  const places = new Map(order.map((fingerprint, at) => [fingerprint, at]));
  return sortBy(findings, [({ fingerprint }) => places.get(fingerprint) ?? order.length]);
}

export function orderAndNumberFindings<T extends { fingerprint: string }>(
  findings: readonly T[],
  { order, leftOut }: Pick<ReportCustomisation, 'order' | 'leftOut'>,
): (T & { number: number; isShown: boolean })[] {
  const hidden = new Set(leftOut);
  return sortFindingsByChosenOrder(findings, order)
    .map((finding) => ({ ...finding, isShown: !hidden.has(finding.fingerprint) }))
    .sort((a, b) => Number(b.isShown) - Number(a.isShown))
    .map((finding, at) => ({ ...finding, number: at + 1 }));
}

export interface CustomisationMergeResult {
  /** As it is now stored. */
  presentation: ReportCustomisation;
  conflicts: (keyof ReportCustomisation)[];
}
