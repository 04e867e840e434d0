import { version as release } from '../../../package.json';
import { type Baseline, type BaselineEntry, withoutAcceptedRisks } from '../../findings/baseline';
import type { Finding } from '../../findings/finding';
import { getTodayIsoDate } from '../../findings/status';
import { collectUnresolvedRisks } from '../../findings/unresolved';
import { rankRisks } from '../../graph/risks/risks';
import { summariseAgentAbilities } from '../../report/abilities';
import type { FindingExampleDetails } from '../../report/finding-example';
import type { ReportFormat } from '../../report/formats';
import { findNotTested } from '../../report/not-tested';
import {
  type CustomisationMergeResult,
  NO_PROOF_ID,
  orderAndNumberFindings,
  type ReportCustomisation,
  reportCustomisationSchema,
} from '../../report/presentation';
import type { FindingWithExample, Report, ReportOverview } from '../../report/report';
import type { ReportSource } from '../../report/subject';
import { buildToolTestSummaries } from '../../report/tools';
import { buildReportedRisks } from '../../report/top-risks';
import { findStoredReportSource, mergeReportCustomisation } from '../../store/report-sources';
import { InputError, parseUserInput } from '../../support/errors';
import { reportProgress } from '../../support/progress';
import { pauseAfterSlice } from '../../support/time-slices';
import { defineHeavyTask } from '../background/task';
import { loadCampaignPlanGaps } from '../campaigns/not-tested';
import { loadCatalogueGraph } from '../catalogues/catalogues';
import { loadSavedViews } from '../catalogues/views';
import { loadFindings, loadShownHarms } from '../findings/findings';
import type { Workspace } from '../workspace';
import { loadFindingRunExcerpt } from './account';
import { loadReportChanges } from './changes';
import { loadLatestDecision } from './decision-state';
import { assertProofMatchesCatalogue, loadProofForReport } from './proof';
import { buildReportScope, getReportTitle } from './scope';
import { loadReportTargetResults } from './targets';

export const lookUpSubject = ({ database }: Workspace, id: string): Promise<ReportSource | undefined> =>
  findStoredReportSource(database, id);

export async function getReportSubject(workspace: Workspace, id: string): Promise<ReportSource> {
  const subject = await lookUpSubject(workspace, id);
  if (!subject) throw new InputError(`There is no campaign "${id}".`);
  return subject;
}

/** `opened` is the version that the analyst's changes started from. It defaults to the stored one. */
export async function saveReportPresentation(
  workspace: Workspace,
  id: string,
  given: unknown,
  opened?: unknown,
): Promise<CustomisationMergeResult> {
  const [presentation, subject] = [
    parseUserInput(reportCustomisationSchema, given),
    await getReportSubject(workspace, id),
  ];
  const base = parseUserInput(reportCustomisationSchema, opened ?? subject.presentation);
  const { proof } = presentation;
  if (proof && proof !== NO_PROOF_ID && proof !== base.proof)
    await assertProofMatchesCatalogue(workspace, subject, proof);
  return mergeReportCustomisation(workspace.database, subject.id, presentation, base);
}

/** Settings that replace the analyst's stored ones, for one report only. */
export type ReportOverrides = Partial<Pick<ReportCustomisation, 'summary' | 'proof'>> &
  Partial<Baseline> & {
    /** The id of an earlier campaign, or of a decision, to compare with. */
    since?: string;
  };

/** In CI the acceptances are in a baseline file, and not in the database. */
function applyBaseline(finding: Finding, accepted: readonly BaselineEntry[] = []): Finding {
  const entry = finding.status === 'open' && accepted.find(({ fingerprint }) => fingerprint === finding.fingerprint);
  return entry ? { ...finding, status: 'accepted', acceptance: { reason: entry.reason, until: entry.until } } : finding;
}

async function buildReportOverview(
  workspace: Workspace,
  id: string,
  overrides: ReportOverrides = {},
): Promise<ReportOverview> {
  // The status is read before the runs, so that a report never calls a campaign finished while missing its last run.
  const subject = await getReportSubject(workspace, id);
  const { summary = subject.presentation.summary, proof = subject.presentation.proof } = overrides;
  const presentation = parseUserInput(reportCustomisationSchema, { ...subject.presentation, summary, proof });
  const { catalogue } = subject.version;
  const graph = await loadCatalogueGraph(workspace, subject.version.id);
  const { findings, runs, acceptances } = await loadFindings(workspace, { campaign: subject.id });
  const shown = await loadShownHarms(workspace, catalogue);
  const risks = rankRisks(graph, { shown });
  const gaps = subject.campaign && (await loadCampaignPlanGaps(workspace, subject.campaign));
  const report: ReportOverview = {
    title: getReportTitle(subject),
    summary: presentation.summary,
    generatedAt: new Date().toISOString(),
    release,
    scope: buildReportScope(subject, graph, runs.length),
    targets: await loadReportTargetResults(workspace, subject, graph, runs),
    findings: orderAndNumberFindings(
      findings.map((finding) => applyBaseline(finding, overrides.accepted)),
      presentation,
    ),
    unaccepted: withoutAcceptedRisks(collectUnresolvedRisks(runs), {
      baseline: overrides,
      acceptances,
      day: getTodayIsoDate(),
    }),
    proof: await loadProofForReport(workspace, subject, presentation.proof),
    abilities: summariseAgentAbilities(graph),
    tools: buildToolTestSummaries(graph, runs),
    risks: buildReportedRisks(graph, risks, shown),
    notTested: findNotTested({ graph, risks, runs, ...gaps }),
    views: (await loadSavedViews(workspace, catalogue)).filter(({ name }) => presentation.views.includes(name)),
  };
  const { since, accepted } = overrides;
  const loadEarlier = (earlier: string): Promise<ReportOverview> =>
    buildReportOverview(workspace, earlier, { accepted });
  return {
    ...report,
    decision: await loadLatestDecision(workspace, subject, report),
    changes: since ? await loadReportChanges(workspace, subject, report, since, loadEarlier) : undefined,
  };
}

export const loadReportOverview = defineHeavyTask('Gathering the report', buildReportOverview);

export async function loadFullReport(workspace: Workspace, id: string, overrides?: ReportOverrides): Promise<Report> {
  const overview = await loadReportOverview(workspace, id, overrides);
  const findings: FindingWithExample[] = [];
  for (const finding of overview.findings) {
    findings.push({ ...finding, account: await loadFindingRunExcerpt(workspace, finding) });
    reportProgress({ label: 'Reading the findings’ runs', done: findings.length, total: overview.findings.length });
    await pauseAfterSlice();
  }
  return { ...overview, findings };
}

export async function generateReportText(
  workspace: Workspace,
  id: string,
  format: ReportFormat,
  overrides?: ReportOverrides,
): Promise<{ about: ReportOverview; text: string }> {
  // On demand, so that no other command waits for the formats' libraries.
  const { REPORT_RENDERERS: RENDERERS } = await import('../../report/render');
  // JUnit leaves out the findings' example runs, which take most of the time to load.
  if (format === 'junit') {
    const about = await loadReportOverview(workspace, id, overrides);
    return { about, text: RENDERERS.junit(about) };
  }
  const about = await loadFullReport(workspace, id, overrides);
  return { about, text: RENDERERS[format](about) };
}

/** A report as a file to download. */
export const generateReportFile = defineHeavyTask(
  'Writing the report',
  async (workspace: Workspace, id: string, format: ReportFormat, overrides?: ReportOverrides) => {
    const { about, text } = await generateReportText(workspace, id, format, overrides);
    return { campaign: about.scope.campaign, text };
  },
);

async function buildFindingExcerpt(
  workspace: Workspace,
  campaign: string,
  fingerprint: string,
): Promise<FindingExampleDetails> {
  const { findings } = await loadFindings(workspace, { campaign });
  const finding = findings.find((each) => each.fingerprint === fingerprint);
  if (!finding) throw new InputError(`This campaign has no finding "${fingerprint}".`);
  return loadFindingRunExcerpt(workspace, finding);
}

/** The excerpt of one finding's example run in this campaign. */
export const loadCampaignFindingExcerpt = defineHeavyTask('Reading a finding’s run', buildFindingExcerpt);
