import { getTodayIsoDate } from '../../findings/status';
import { parsePolicyYaml } from '../../policy/text';
import { hashReportResults } from '../../report/changes/build-snapshot';
import { digestPolicy, digestTarget, type ReportSetup } from '../../report/changes/setup';
import type { LatestReportDecision, OutOfDateReason, ReportDecision } from '../../report/decision/decision';
import { describeCatalogueChanges, describePolicyDrift, describeTargetDrift } from '../../report/decision/out-of-date';
import type { ReportOverview } from '../../report/report';
import type { ReportSource } from '../../report/subject';
import { findLaterCampaigns } from '../../store/campaigns';
import {
  findReportDecisions,
  type ReportDecisionContent,
  type StoredReportDecision,
} from '../../store/report-decisions';
import { mapInSequence } from '../../support/async';
import { defineHeavyTask } from '../background/task';
import { getCatalogue, loadCatalogueContents } from '../catalogues/catalogues';
import { loadLatestPolicies } from '../fixes/policies';
import { loadAvailableTargets } from '../settings/targets';
import type { Workspace } from '../workspace';
import { findDefaultReportProof, loadReportProofOptions } from './proof';
import { digestCampaignSetup, loadReportSetup } from './setup';

/** What a decision is about. */
export type DecidedSetup = Pick<ReportDecisionContent, 'setup' | 'savedTargets'>;
export type SetupDrift = Pick<ReportDecision, 'outOfDate' | 'unwatched'>;

export const describeToolsChangedSince = defineHeavyTask(
  'Comparing the tools with those tested',
  async (workspace: Workspace, tested: string, latest: string) =>
    describeCatalogueChanges(
      await loadCatalogueContents(workspace, tested),
      await loadCatalogueContents(workspace, latest),
    ),
);

async function loadToolDrift(workspace: Workspace, { version }: ReportSource): Promise<string[]> {
  const latest = await getCatalogue(workspace, version.catalogue);
  return latest.id === version.id ? [] : describeToolsChangedSince(workspace, version.id, latest.id);
}

async function loadTargetDrift(
  workspace: Workspace,
  { version, createdAt }: ReportSource,
  { setup, savedTargets }: DecidedSetup,
): Promise<string[]> {
  const agents = setup.targets.filter(({ dryRun }) => !dryRun);
  if (agents.length === 0) return [];
  const available = (await loadAvailableTargets(workspace)).map(digestTarget);
  const later = await findLaterCampaigns(workspace.database, version.catalogue, createdAt);
  return agents.flatMap((decided) =>
    describeTargetDrift({
      decided,
      wasSaved: savedTargets.includes(decided.name),
      saved: available.find(({ name }) => name === decided.name),
      later: later.map(({ settings }) => digestCampaignSetup(settings)),
      statedChange: setup.statedChange,
    }),
  );
}

async function loadPolicyDrift(workspace: Workspace, subject: ReportSource, setup: ReportSetup): Promise<string[]> {
  const proof =
    subject.presentation.proof ?? findDefaultReportProof(await loadReportProofOptions(workspace, subject))?.id;
  const saved = (await loadLatestPolicies(workspace, subject.version))
    .filter(({ name }) => setup.policies.some((policy) => policy.name === name))
    .map(({ name, text, revision }) => digestPolicy('proposed', { policy: parsePolicyYaml(text, name), revision }));
  return describePolicyDrift(setup, await loadReportSetup(workspace, subject, proof), saved);
}

const listUnwatched = ({ campaign }: ReportSource, { setup, savedTargets }: DecidedSetup): string[] => [
  ...(campaign ? [] : ['the agent that made these transcripts']),
  ...setup.targets.flatMap(({ name }) => (savedTargets.includes(name) ? [] : `${name}, which is not in the settings`)),
  ...new Set(setup.policies.flatMap(({ name, isSaved }) => (isSaved ? [] : `the file of the policy “${name}”`))),
];

/** How the tools, targets and policies of today differ from those that the report tested. */
export async function loadSetupDrift(
  workspace: Workspace,
  subject: ReportSource,
  decided: DecidedSetup,
): Promise<SetupDrift> {
  const label = (what: OutOfDateReason['what'], texts: string[]): OutOfDateReason[] =>
    texts.map((text) => ({ what, text }));
  return {
    outOfDate: [
      ...label('tools', await loadToolDrift(workspace, subject)),
      ...label('target', await loadTargetDrift(workspace, subject, decided)),
      ...label('policy', await loadPolicyDrift(workspace, subject, decided.setup)),
    ],
    unwatched: listUnwatched(subject, decided),
  };
}

export async function assessReportDecision(
  workspace: Workspace,
  subject: ReportSource,
  stored: StoredReportDecision,
): Promise<ReportDecision> {
  const { id, campaign, number, decidedAt, digests, input } = stored;
  return {
    id,
    campaign,
    number,
    verdict: input.verdict,
    reviewer: input.reviewer,
    conditions: input.conditions || null,
    note: input.note || null,
    decidedAt,
    until: input.until ?? null,
    sha256: digests.html,
    jsonSha256: digests.json,
    expired: input.until !== undefined && input.until < getTodayIsoDate(),
    ...(await loadSetupDrift(workspace, subject, stored)),
  };
}

/** Newest first. The first is the one that stands. */
export const loadDecisionHistory = async (workspace: Workspace, subject: ReportSource): Promise<ReportDecision[]> =>
  mapInSequence(await findReportDecisions(workspace.database, { campaigns: [subject.id] }), (stored) =>
    assessReportDecision(workspace, subject, stored),
  );

export async function loadLatestDecision(
  workspace: Workspace,
  subject: ReportSource,
  report: ReportOverview,
): Promise<LatestReportDecision | undefined> {
  const [stored] = await findReportDecisions(workspace.database, { campaigns: [subject.id] });
  return (
    stored && {
      ...(await assessReportDecision(workspace, subject, stored)),
      resultsChanged: stored.digests.results !== hashReportResults(report),
    }
  );
}
