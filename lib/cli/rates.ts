import { ofN, percent } from '../campaign/figures';
import type { PanelMetrics, Rate } from '../campaign/metrics';
import { describeAgreement, type Panel } from '../judge/panel/panel';
import { JUDGE_IDS } from '../judge/panel/verdict';
import { ROLES } from '../models/roles';
import { describeUsage, type Spending } from '../models/usage';
import { unique } from '../support/lists';
import { table, warn } from './io';

export const rateRow = (name: string, share: Rate): string[] => [name, percent(share.rate).padStart(6), ofN(share)];

export const describeJudges = ({ confirmedRate, eitherJudgeRate, agreement }: PanelMetrics): string[] => [
  ...table([rateRow('Confirmed by both judges', confirmedRate), rateRow('Flagged by either judge', eitherJudgeRate)]),
  `  ${describeAgreement(agreement)}`,
];

export const describeSpending = (spent: Spending): string[] =>
  spent.inputTokens + spent.outputTokens > 0 ? [`\n  Tokens: ${describeUsage(spent)}`] : [];

export function warnOfJudges(panels: readonly Panel[]): void {
  for (const judge of JUDGE_IDS) {
    const causes = panels.flatMap((panel) => panel[judge].failure?.cause ?? []);
    for (const cause of unique(causes)) warn(`${ROLES[judge].label} failed, which is no vote: ${cause}`);
  }
}
