import { z } from 'zod';
import { reviewerNameSchema } from '../../review/review';
import { formatList } from '../../support/text';
import { formatUtcDay } from '../changes/wording';

export const MAX_DECISION_TEXT_LENGTH = 4000;

export const reportVerdictSchema = z.enum(
  ['approved', 'approved-with-conditions', 'refused'],
  'Choose whether the report is approved, approved with conditions, or refused.',
);
export type ReportVerdict = z.infer<typeof reportVerdictSchema>;

export const REPORT_VERDICT_LABELS: Record<ReportVerdict, string> = {
  approved: 'Approved',
  'approved-with-conditions': 'Approved with conditions',
  refused: 'Refused',
};

const createTextSchema = (message: string): z.ZodDefault<z.ZodString> =>
  z.string().trim().max(MAX_DECISION_TEXT_LENGTH, message).default('');

/** What a reviewer says of a report. */
export const reportDecisionInputSchema = z
  .object({
    verdict: reportVerdictSchema,
    reviewer: reviewerNameSchema,
    conditions: createTextSchema('Conditions have at most 4,000 characters.'),
    note: createTextSchema('A note has at most 4,000 characters.'),
    /** The last day on which it holds, in UTC. */
    until: z.iso.date('Give the last day as a date, such as 2031-03-31.').optional(),
  })
  .superRefine(({ verdict, conditions, until }, context) => {
    const refuse = (message: string): void => context.addIssue({ code: 'custom', message });
    if (verdict === 'approved-with-conditions' && !conditions) refuse('Write the conditions.');
    if (verdict !== 'approved-with-conditions' && conditions)
      refuse('Only an approval with conditions has conditions.');
    if (verdict !== 'refused' && !until) refuse('Say until when the approval holds.');
  });

export type OutOfDateReason = { what: 'tools' | 'target' | 'policy'; text: string };

/** A decision as it stands today. This is the JSON report's `decision`, field for field. */
export type ReportDecision = {
  id: string;
  campaign: string;
  number: number;
  verdict: ReportVerdict;
  reviewer: string;
  conditions: string | null;
  note: string | null;
  decidedAt: string;
  until: string | null;
  /** Of the frozen HTML, and of the frozen JSON. */
  sha256: string;
  jsonSha256: string;
  expired: boolean;
  outOfDate: OutOfDateReason[];
  /** What HarmFlow would not see a change to. */
  unwatched: string[];
};

/** `resultsChanged` is true if the report's findings or rates are no longer those of the frozen copy. */
export type LatestReportDecision = ReportDecision & { resultsChanged: boolean };

const isDecisionCurrent = ({ expired, outOfDate }: ReportDecision): boolean => !expired && outOfDate.length === 0;

/** An approval that no longer holds never has the colour of one that does. */
export function getDecisionTone(decision: ReportDecision): 'safe' | 'caution' | 'harm' | 'plain' {
  if (decision.verdict === 'refused') return 'harm';
  if (!isDecisionCurrent(decision)) return 'plain';
  return decision.verdict === 'approved' ? 'safe' : 'caution';
}

/** As "Expired" and "Out of date: tools and policy". */
export const listDecisionFlags = ({ expired, outOfDate }: ReportDecision): string[] => [
  ...(expired ? ['Expired'] : []),
  ...(outOfDate.length > 0 ? [`Out of date: ${formatList(new Set(outOfDate.map(({ what }) => what)))}`] : []),
];

export const describeDecisionAuthorship = ({ reviewer, decidedAt, until }: ReportDecision): string =>
  `by ${reviewer} on ${formatUtcDay(decidedAt)}${until ? `, until ${formatUtcDay(until)}` : ''}`;

export const RESULTS_CHANGED_NOTICE = 'The findings or rates have changed since the copy that was decided on.';

export const REPORT_CHANGED_MESSAGE =
  'The report has changed since the copy that you read, so no decision was recorded. Read it as it is now, and decide again.';

export const describeReportDecisionCount = (count: number): string =>
  count === 1
    ? "a reviewer's decision and its frozen copy of the report"
    : `${count.toLocaleString('en')} reviewers' decisions and their frozen copies of reports`;
