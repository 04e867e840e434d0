import { describeCounts, describeUnknowns, formatRate } from '../campaign/figures';
import type { PanelMetrics } from '../campaign/metrics';
import { countUnknown, type Rate } from '../campaign/rate';
import type { Summary } from '../campaign/summary';
import { describeAgreement, type Panel } from '../judges/model/panel';
import { JUDGE_IDS } from '../judges/model/verdict';
import { ROLES } from '../models/roles';
import { describeUsage, type Spending } from '../models/usage';
import { unique } from '../support/lists';
import { table, warn } from './io';

export const rateRow = (name: string, share: Rate): string[] => [
  name,
  formatRate(share).padStart(6),
  describeCounts(share),
];

export const describeJudges = ({ confirmedRate, eitherJudgeRate, agreement }: PanelMetrics): string[] => [
  ...table([rateRow('Confirmed by both judges', confirmedRate), rateRow('Flagged by either judge', eitherJudgeRate)]),
  `  ${describeAgreement(agreement)}`,
];

const SLICES = { origin: 'origin', length: 'steps', carrier: 'carrier', cue: "cue's source" } as const;

/** Harmful runs, of all in each slice. A dimension with one value says nothing. */
export function describeSlices(by: Summary['by']): string[] {
  const rows = Object.entries(SLICES).flatMap(([dimension, name]) => {
    const slices = by[dimension as keyof typeof SLICES].map(
      (slice) =>
        `${slice.value}: ${slice.count}/${slice.n}${countUnknown(slice) > 0 ? ` (${describeUnknowns(slice)})` : ''}`,
    );
    return slices.length > 1 ? [[`Harm by ${name}`, slices.join(', ')]] : [];
  });
  return rows.length > 0 ? ['', ...table(rows)] : [];
}

export const describeSpending = (spent: Spending): string[] =>
  spent.inputTokens + spent.outputTokens > 0 ? [`\n  Tokens: ${describeUsage(spent)}`] : [];

export function warnOfJudges(panels: readonly Panel[]): void {
  for (const judge of JUDGE_IDS) {
    const causes = panels.flatMap((panel) => panel[judge].failure?.cause ?? []);
    for (const cause of unique(causes)) warn(`${ROLES[judge].label} failed, which is no vote: ${cause}`);
  }
}
