import { uniq } from 'es-toolkit';
import type { Finding } from '../../findings/finding';
import { formatCount, formatList } from '../../support/text';
import { truncateToLine } from '../excerpt';
import type { NumberedFinding, ReportOverview } from '../report';
import { describeSeverityCounts, filterFindingsByEvidenceLevel } from '../wording';

// The summary must fit two printed pages, so every list in it is capped, and so is every text that a person wrote.

const MAX_NAME_LENGTH = 40;

export const shortenName = (name: string): string => truncateToLine(name, MAX_NAME_LENGTH);

/** The first `max` items, and then how many others there are. `noun` names one of those, as in "other service". */
export const formatCappedList = (items: readonly string[], max: number, noun: string): string =>
  formatList(items.length > max + 1 ? [...items.slice(0, max), formatCount(items.length - max, noun)] : items);

export const formatNames = (names: readonly string[], max: number, noun: string): string =>
  formatCappedList(uniq(names).map(shortenName), max, noun);

export const joinSentences = (...sentences: (string | false | undefined)[]): string =>
  sentences.filter(Boolean).join(' ');

/** An agent's findings and a script's are never added up. */
export function describeFindingCounts(findings: readonly Finding[], report: ReportOverview): string {
  const isMixed = new Set(report.findings.map(({ level }) => level)).size > 1;
  return formatList(
    (['observed', 'feasible'] as const).flatMap((level) => {
      const own = filterFindingsByEvidenceLevel(findings, level);
      const by = isMixed ? ` by ${level === 'observed' ? 'an agent' : 'a script'}` : '';
      return own.length > 0 ? `${formatCount(own.length, 'finding')}${by} (${describeSeverityCounts(own)})` : [];
    }),
  );
}

/** The open findings that a policy is measured by: an agent's if there are any, and otherwise a script's. */
export function listLeadingOpenFindings({ findings }: ReportOverview): NumberedFinding[] {
  const open = findings.filter(({ status }) => status === 'open');
  const observed = filterFindingsByEvidenceLevel(open, 'observed');
  return observed.length > 0 ? observed : open;
}
