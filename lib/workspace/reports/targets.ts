import type { Campaign } from '../../campaign/campaign';
import { computeRunSetMetrics } from '../../campaign/metrics';
import { computeHarmRateAfterReview } from '../../campaign/review-rates';
import type { RunSummary } from '../../campaign/run-summary';
import { isFinishedTrial, summariseTargetTrials } from '../../campaign/summary';
import { isWrittenScenario } from '../../campaign/trial';
import type { FinishedRun } from '../../findings/finished-run';
import type { Graph } from '../../graph/graph';
import { tallyModelJudgeVotes } from '../../judges/model/votes';
import { sumModelUsage } from '../../models/usage';
import { describeRunBreak } from '../../report/break-causes';
import type { ReportedTarget } from '../../report/report';
import type { ReportSource } from '../../report/subject';
import { findRunSummaries } from '../../store/find-runs';
import { maskCredentials } from '../../support/credentials';
import { assertDefined } from '../../support/errors';
import { groupBy } from '../../support/lists';
import { isDryRunTarget, type Target } from '../../target/target';
import { loadCampaignResults } from '../campaigns/campaign-results';
import type { Workspace } from '../workspace';

type FinishedRunsById = ReadonlyMap<string, FinishedRun>;

const summariseTarget = (target: Target): Pick<ReportedTarget, 'kind' | 'dryRun' | 'model'> => ({
  kind: target.kind,
  dryRun: isDryRunTarget(target),
  model: target.kind === 'model' ? target.model : undefined,
});

async function loadCampaignTargets(
  workspace: Workspace,
  campaign: Campaign,
  graph: Graph,
  runsById: FinishedRunsById,
): Promise<ReportedTarget[]> {
  const { suite } = campaign.settings;
  return (await loadCampaignResults(workspace, campaign)).map((result, at) => {
    const trials = result.trials.filter(isFinishedTrial).filter(({ run }) => runsById.has(run.id));
    const { metrics, intervals, afterReview, needlessStops } = summariseTargetTrials(graph.tools.size, trials);
    return {
      name: result.target,
      ...summariseTarget(assertDefined(campaign.settings.entrants[at], 'an entrant').target),
      metrics,
      intervals,
      afterReview,
      needlessStops,
      hasWrittenScenarios: trials.some(({ scenario }) => isWrittenScenario(scenario)),
      runs: trials.map(({ run, scenario, position }) => ({
        ...assertDefined(runsById.get(run.id), 'a run'),
        name: (suite?.isFolder && suite.scenarios[position]?.name) || scenario.title,
        isNamed: suite?.isFolder || isWrittenScenario(scenario),
        file: suite?.scenarios[position]?.file,
        breakCause: describeRunBreak(run),
      })),
    };
  });
}

const PAGE_SIZE = 400;

/** For an audit or the examples. Their runs may not be independent, so their rates have no interval. */
async function loadBatchTargets(
  { database }: Workspace,
  id: string,
  graph: Graph,
  runsById: FinishedRunsById,
): Promise<ReportedTarget[]> {
  const listed: RunSummary[] = [];
  for (let total = 1, skip = 0; skip < total; skip += PAGE_SIZE) {
    const page = await findRunSummaries(database, { campaign: id }, { skip, take: PAGE_SIZE });
    listed.push(...page.runs);
    total = page.total;
  }
  const pairs = listed.toReversed().flatMap((summary) => {
    const run = runsById.get(summary.id);
    return run ? { summary, run } : [];
  });
  return [...groupBy(pairs, ({ run }) => run.target)].map(([name, own]) => {
    const runs = own.map(({ run, summary }) => ({
      ...run,
      name: summary.tested?.title ?? maskCredentials(summary.target.name),
      breakCause: describeRunBreak(run),
    }));
    const results = own.map(({ run, summary: { votes } }) => ({
      ...run,
      harms: run.sightings.map(({ harm }) => harm),
      panel: votes.length > 0 ? tallyModelJudgeVotes(votes) : undefined,
      spent: sumModelUsage(votes),
    }));
    return {
      name,
      ...summariseTarget(assertDefined(own[0], 'a run').summary.target),
      metrics: computeRunSetMetrics(graph.tools.size, results),
      intervals: {},
      afterReview: computeHarmRateAfterReview(runs),
      runs,
    };
  });
}

/**
 * Real agents come before scripts. Only `runs` are counted, so that the rates and findings of a campaign that is still
 * going agree.
 */
export async function loadReportTargetResults(
  workspace: Workspace,
  subject: ReportSource,
  graph: Graph,
  runs: FinishedRun[],
): Promise<ReportedTarget[]> {
  const runsById = new Map(runs.map((run) => [run.id, run]));
  const results = await (subject.campaign
    ? loadCampaignTargets(workspace, subject.campaign, graph, runsById)
    : loadBatchTargets(workspace, subject.id, graph, runsById));
  return results.sort((a, b) => Number(a.dryRun) - Number(b.dryRun));
}
