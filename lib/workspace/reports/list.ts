import { computeTargetHarmRates, type TargetHarmRates } from '../../campaign/review-rates';
import type { ReportDecision } from '../../report/decision/decision';
import type { ReportScope } from '../../report/report';
import type { ReportSource } from '../../report/subject';
import { findReportDecisions } from '../../store/report-decisions';
import { findStoredReportSources } from '../../store/report-sources';
import { tallyRuns } from '../../store/reviews';
import type { Workspace } from '../workspace';
import { assessReportDecision } from './decision-state';
import { getReportKind, getReportTitle } from './scope';

const PER_PAGE = 25;

export interface ReportListPage {
  subjects: (ReportSource & {
    title: string;
    kind: ReportScope['kind'];
    standings: TargetHarmRates[];
    decision?: ReportDecision;
  })[];
  hasOlder: boolean;
}

export async function loadReportListPage(
  workspace: Workspace,
  page: number,
  onlyAudits = false,
): Promise<ReportListPage> {
  const { database } = workspace;
  const found = await findStoredReportSources(database, {
    skip: (page - 1) * PER_PAGE,
    take: PER_PAGE + 1,
    onlyAudits,
  });
  const subjects: ReportListPage['subjects'] = [];
  const decisions = await findReportDecisions(database, { campaigns: found.map(({ id }) => id) });
  for (const subject of found.slice(0, PER_PAGE)) {
    const latest = decisions.find(({ campaign }) => campaign === subject.id);
    const decision = latest && (await assessReportDecision(workspace, subject, latest));
    const standings = computeTargetHarmRates(await tallyRuns(database, { campaign: subject.id }));
    subjects.push({ ...subject, title: getReportTitle(subject), kind: getReportKind(subject), standings, decision });
  }
  return { subjects, hasOlder: found.length > PER_PAGE };
}
