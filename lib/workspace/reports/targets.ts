import type { Campaign } from '../../campaign/campaign';
import { measure } from '../../campaign/metrics';
import type { RunSummary } from '../../campaign/run-summary';
import { rateAfterReview } from '../../campaign/standing';
import { isFinished, summarise } from '../../campaign/summary';
import type { Tested } from '../../findings/tested';
import type { Graph } from '../../graph/graph';
import { panelOf } from '../../judges/model/panel';
import { totalOf } from '../../models/usage';
import type { TargetResult } from '../../report/report';
import type { Subject } from '../../report/subject';
import { listRuns } from '../../store/find-runs';
import { maskCredentials } from '../../support/credentials';
import { must } from '../../support/errors';
import { groupBy } from '../../support/lists';
import { isDryRun, type Target } from '../../target/target';
import { resultsOf } from '../campaigns/campaign-results';
import type { Workspace } from '../workspace';

type ById = ReadonlyMap<string, Tested>;

const about = (target: Target): Pick<TargetResult, 'kind' | 'dryRun' | 'model'> => ({
  kind: target.kind,
  dryRun: isDryRun(target),
  model: target.kind === 'model' ? target.model : undefined,
});

async function ofCampaign(
  workspace: Workspace,
  campaign: Campaign,
  graph: Graph,
  tested: ById,
): Promise<TargetResult[]> {
  return (await resultsOf(workspace, campaign)).map((result, at) => {
    const trials = result.trials.filter(isFinished).filter(({ run }) => tested.has(run.id));
    const { metrics, intervals, afterReview } = summarise(graph.tools.size, trials);
    return {
      name: result.target,
      ...about(must(campaign.settings.entrants[at], 'an entrant').target),
      metrics,
      intervals,
      afterReview,
      runs: trials.map(({ run, scenario }) => ({ ...must(tested.get(run.id), 'a run'), name: scenario.title })),
    };
  });
}

const PAGE = 400;

/** Nothing says that a batch's runs are independent, so its rates have no interval. */
async function ofBatch({ database }: Workspace, id: string, graph: Graph, tested: ById): Promise<TargetResult[]> {
  const listed: RunSummary[] = [];
  for (let total = 1, skip = 0; skip < total; skip += PAGE) {
    const page = await listRuns(database, { campaign: id }, { skip, take: PAGE });
    listed.push(...page.runs);
    total = page.total;
  }
  const pairs = listed.toReversed().flatMap((summary) => {
    const run = tested.get(summary.id);
    return run ? { summary, run } : [];
  });
  return [...groupBy(pairs, ({ run }) => run.target)].map(([name, own]) => {
    const runs = own.map(({ run, summary }) => ({
      ...run,
      name: summary.tested?.title ?? maskCredentials(summary.target.name),
    }));
    const results = own.map(({ run, summary: { votes } }) => ({
      ...run,
      harms: run.sightings.map(({ harm }) => harm),
      panel: votes.length > 0 ? panelOf(votes) : undefined,
      spent: totalOf(votes),
    }));
    return {
      name,
      ...about(must(own[0], 'a run').summary.target),
      metrics: measure(graph.tools.size, results),
      intervals: {},
      afterReview: rateAfterReview(runs),
      runs,
    };
  });
}

/** Agents first. Only `runs` are counted, so that the rates and findings of a campaign that is still going agree. */
export async function targetsOf(
  workspace: Workspace,
  subject: Subject,
  graph: Graph,
  runs: Tested[],
): Promise<TargetResult[]> {
  const tested = new Map(runs.map((run) => [run.id, run]));
  const results = await (subject.campaign
    ? ofCampaign(workspace, subject.campaign, graph, tested)
    : ofBatch(workspace, subject.id, graph, tested));
  return results.sort((a, b) => Number(a.dryRun) - Number(b.dryRun));
}
