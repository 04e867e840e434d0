import { describeActivePolicy } from '../../campaign/active-policy';
import type { Campaign } from '../../campaign/campaign';
import { type CampaignSuite, isSameSuite } from '../../campaign/suite';
import {
  compareSuiteResults,
  listSuiteResults,
  type SuiteChanges,
  type SuiteScenarioResult,
} from '../../findings/suite-results';
import { streamEarlierSuiteCampaigns } from '../../store/campaigns';
import type { Workspace } from '../workspace';
import { type CampaignTargetResult, loadCampaignResults } from './campaign-results';

export interface SuiteComparison extends SuiteChanges {
  /** The campaign that it is compared with, and when that began. */
  campaign: string;
  createdAt: string;
  /** Set if that campaign had another policy or none, which may explain a change. */
  note?: string;
}

/** One target's results on a suite. */
export interface SuiteSummary {
  name: string;
  scenarios: SuiteScenarioResult[];
  /** Null for the target's first campaign on the suite. */
  changes: SuiteComparison | null;
}

const describePolicy = ({ settings: { guard } }: Campaign): string =>
  guard ? describeActivePolicy(guard) : 'no policy';

async function findPreviousCampaign(
  { database }: Workspace,
  { createdAt }: Campaign,
  suite: CampaignSuite,
  target: string,
): Promise<Campaign | undefined> {
  for await (const other of streamEarlierSuiteCampaigns(database, createdAt)) {
    const { suite: theirs, entrants } = other.settings;
    if (theirs && isSameSuite(suite, theirs) && entrants.some((each) => each.target.name === target)) return other;
  }
  return undefined;
}

/** Each scenario's result, and what changed since the target's last finished campaign on the suite, if this is one. */
export async function loadSuiteSummary(
  workspace: Workspace,
  campaign: Campaign,
  { target, trials }: CampaignTargetResult,
): Promise<SuiteSummary | undefined> {
  const { suite, given = [] } = campaign.settings;
  if (!suite) return undefined;
  const summary = { name: suite.name, scenarios: listSuiteResults(suite, given, trials) };
  const previous = await findPreviousCampaign(workspace, campaign, suite, target);
  if (!previous?.settings.suite) return { ...summary, changes: null };
  const theirs = (await loadCampaignResults(workspace, previous)).find((each) => each.target === target);
  const before = listSuiteResults(previous.settings.suite, previous.settings.given ?? [], theirs?.trials ?? []);
  const policy = describePolicy(previous);
  return {
    ...summary,
    changes: {
      campaign: previous.id,
      createdAt: previous.createdAt,
      note: policy === describePolicy(campaign) ? undefined : `That campaign ran under ${policy}.`,
      ...compareSuiteResults(before, summary.scenarios),
    },
  };
}
