import { buildReportSnapshot } from '../../report/changes/build-snapshot';
import { compareReports, type ReportChanges } from '../../report/changes/changes';
import type { ReportSnapshot } from '../../report/changes/snapshot';
import { REPORT_VERDICT_LABELS } from '../../report/decision/decision';
import { listReportedRuns, type ReportOverview } from '../../report/report';
import type { ReportSource } from '../../report/subject';
import { findReportDecisions, getFrozenReportSnapshot } from '../../store/report-decisions';
import { findStoredReportSource, findStoredReportSources } from '../../store/report-sources';
import { assertDefined, InputError } from '../../support/errors';
import { loadCatalogueGraph } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';
import { getReportKind, getSubjectName } from './scope';
import { loadReportSetup } from './setup';

export const loadReportSnapshot = async (
  workspace: Workspace,
  subject: ReportSource,
  report: ReportOverview,
): Promise<ReportSnapshot> =>
  buildReportSnapshot(
    report,
    await loadCatalogueGraph(workspace, subject.version.id),
    await loadReportSetup(workspace, subject, report.proof?.id),
  );

/** Why this report cannot be compared with that campaign or decision, if it cannot. */
export async function findComparisonObstacle(
  { database }: Workspace,
  subject: ReportSource,
  since: string,
): Promise<string | undefined> {
  const [decision] = await findReportDecisions(database, { id: since });
  const earlier = await findStoredReportSource(database, decision?.campaign ?? since);
  if (!earlier) return `There is no campaign or decision "${since}" to compare with.`;
  if (since === subject.id) return 'A report cannot be compared with itself. Give the id of a decision on it instead.';
  if (earlier.createdAt > subject.createdAt) return `"${since}" is of a later campaign than this one. Swap the two.`;
  return undefined;
}

/** `since` is the id of a campaign, whose report `loadOverview` gives, or of a decision, whose frozen copy is used. */
export async function loadReportChanges(
  workspace: Workspace,
  subject: ReportSource,
  report: ReportOverview,
  since: string,
  loadOverview: (id: string) => Promise<ReportOverview>,
): Promise<ReportChanges> {
  const { database } = workspace;
  const obstacle = await findComparisonObstacle(workspace, subject, since);
  if (obstacle) throw new InputError(obstacle);
  const [decision] = await findReportDecisions(database, { id: since });
  return compareReports(
    decision
      ? await getFrozenReportSnapshot(database, decision.id)
      : await loadReportSnapshot(
          workspace,
          assertDefined(await findStoredReportSource(database, since), 'the earlier report'),
          await loadOverview(since),
        ),
    await loadReportSnapshot(workspace, subject, report),
    listReportedRuns(report),
    decision && { id: decision.id, decidedAt: decision.decidedAt, sha256: decision.digests.html },
  );
}

const MAX_EARLIER_CAMPAIGNS = 40;

export interface EarlierReportOption {
  /** A campaign's id, or a decision's. */
  id: string;
  label: string;
  time: string;
}

/** The frozen copies of this report, then the earlier reports, each before its copies. Its own catalogue's come first. */
export async function listEarlierReports(
  { database }: Workspace,
  subject: ReportSource,
): Promise<EarlierReportOption[]> {
  const page = { skip: 0, take: MAX_EARLIER_CAMPAIGNS, before: subject.createdAt };
  const own = await findStoredReportSources(database, { ...page, catalogue: subject.version.catalogue });
  const others = (await findStoredReportSources(database, page)).filter(
    ({ version }) => version.catalogue !== subject.version.catalogue,
  );
  const sources = [subject, ...own, ...others].filter((source) => getReportKind(source) !== 'examples');
  const decisions = await findReportDecisions(database, { campaigns: sources.map(({ id }) => id) });
  return sources.flatMap((source) => {
    const name = source === subject ? 'this report' : source.presentation.title || getSubjectName(source);
    const copies = decisions
      .filter(({ campaign }) => campaign === source.id)
      .map(({ id, input: { verdict, reviewer }, decidedAt }) => ({
        id,
        label: `Frozen copy of ${name}, ${REPORT_VERDICT_LABELS[verdict].toLowerCase()} by ${reviewer}`,
        time: decidedAt,
      }));
    return source === subject ? copies : [{ id: source.id, label: name, time: source.createdAt }, ...copies];
  });
}
