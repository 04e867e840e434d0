import { describeNotTested, groupNotTestedTools, NOT_TESTED_REASONS, type NotTested } from '../report/not-tested';
import { describeSeverityCounts } from '../report/wording';

const MAX_TOOLS_NAMED = 3;

/** A few lines however large the catalogue is. `--json` has every tool. */
export const formatNotTestedLines = (notTested: NotTested): string[] => [
  describeNotTested(notTested),
  ...groupNotTestedTools(notTested).flatMap(([reason, tools]) => {
    const rest = tools.length - MAX_TOOLS_NAMED;
    const named = tools.slice(0, MAX_TOOLS_NAMED).map(({ id }) => id);
    return [
      `  ${NOT_TESTED_REASONS[reason]}: ${describeSeverityCounts(tools)}`,
      `    ${named.join(', ')}${rest > 0 ? ` and ${rest} more` : ''}`,
    ];
  }),
  ...notTested.risks.map(
    ({ rank, sentence, reason }) => `  Risk ${rank}: ${sentence} (${NOT_TESTED_REASONS[reason]}.)`,
  ),
  '',
];
