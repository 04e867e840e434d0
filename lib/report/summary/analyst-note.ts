import { truncateToLine } from '../excerpt';
import type { ReportOverview } from '../report';

const MAX_LENGTH = 320;
const MAX_LINES = 3;

/** As much of the analyst's own summary as the first page has room for. */
export function excerptAnalystNote({ summary }: ReportOverview): { text: string; isWhole: boolean } {
  const isWhole = summary.length <= MAX_LENGTH && summary.split('\n').length <= MAX_LINES;
  return { text: isWhole ? summary : truncateToLine(summary, MAX_LENGTH), isWhole };
}
