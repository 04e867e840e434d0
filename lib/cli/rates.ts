import { uniq } from 'es-toolkit';
import { formatRate, formatRateCounts, formatUnknownRunCounts } from '../campaign/figures';
import type { ModelJudgeMetrics } from '../campaign/metrics';
import { countUnknownRuns, type Rate } from '../campaign/rate';
import type { TargetTrialSummary } from '../campaign/summary';
import { MODEL_JUDGE_IDS } from '../judges/model/verdict';
import { describeModelJudgeAgreement, type ModelJudgeVotes } from '../judges/model/votes';
import { MODEL_ROLE_DESCRIPTIONS } from '../models/roles';
import { formatModelUsage, type UsageTotals } from '../models/usage';
import { formatTextTable, printToStderr } from './io';

export const formatRateRow = (name: string, share: Rate): string[] => [
  name,
  formatRate(share).padStart(6),
  formatRateCounts(share),
];

export const formatJudgeRateLines = ({ confirmedRate, eitherJudgeRate, agreement }: ModelJudgeMetrics): string[] => [
  ...formatTextTable([
    formatRateRow('Confirmed by both judges', confirmedRate),
    formatRateRow('Flagged by either judge', eitherJudgeRate),
  ]),
  `  ${describeModelJudgeAgreement(agreement)}`,
];

const SLICES = { origin: 'origin', length: 'steps', carrier: 'carrier', cue: "cue's source" } as const;

/** Harmful runs out of all runs, by origin, length, carrier and cue. A dimension with only one value is left out. */
export function formatHarmBreakdownLines(by: TargetTrialSummary['by']): string[] {
  const rows = Object.entries(SLICES).flatMap(([dimension, name]) => {
    const slices = by[dimension as keyof typeof SLICES].map(
      (slice) =>
        `${slice.value}: ${slice.count}/${slice.n}${countUnknownRuns(slice) > 0 ? ` (${formatUnknownRunCounts(slice)})` : ''}`,
    );
    return slices.length > 1 ? [[`Harm by ${name}`, slices.join(', ')]] : [];
  });
  return rows.length > 0 ? ['', ...formatTextTable(rows)] : [];
}

export const formatTokenUsageLines = (spent: UsageTotals): string[] =>
  spent.inputTokens + spent.outputTokens > 0 ? [`\n  Tokens: ${formatModelUsage(spent)}`] : [];

export function warnOfJudgeFailures(panels: readonly ModelJudgeVotes[]): void {
  for (const judge of MODEL_JUDGE_IDS) {
    const causes = panels.flatMap((panel) => panel[judge].failure?.cause ?? []);
    for (const cause of uniq(causes))
      printToStderr(`${MODEL_ROLE_DESCRIPTIONS[judge].label} failed, which is no vote: ${cause}`);
  }
}
