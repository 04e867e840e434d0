import type { ActivePolicy } from '../../campaign/active-policy';
import { campaignOptionsSchema } from '../../campaign/settings';
import type { CatalogueVersion } from '../../catalog/version';
import { computeShortestHarmChain, type HarmChainCall, type HarmfulRun } from '../../findings/chain';
import { type Finding, groupRunsIntoFindings, listScenariosToRerun } from '../../findings/finding';
import type { FinishedRun } from '../../findings/finished-run';
import { findSentenceRuleEvidence } from '../../findings/sentence-rules';
import {
  DEFAULT_RERUN_COUNT,
  getTodayIsoDate,
  isAcceptanceValidOn,
  type RiskAcceptance,
  riskAcceptanceSchema,
} from '../../findings/status';
import { buildFindingStory, type StorySentence } from '../../findings/story';
import type { ShownHarm } from '../../graph/risks/routes';
import { findRiskAcceptances, saveOrDeleteRiskAcceptance } from '../../store/acceptances';
import { findExampleBatchIds } from '../../store/examples';
import { findStoredRun, type StoredRun } from '../../store/find-runs';
import { findFinishedRuns, findOwningCatalogueId, hasMoreRunsThan } from '../../store/finished-runs';
import { getStoredScenario } from '../../store/scenarios';
import { assertDefined, InputError, parseUserInput } from '../../support/errors';
import { isDryRunTarget, type Target } from '../../target/target';
import { defineHeavyTask } from '../background/task';
import { type PreparedCampaign, prepareCampaign } from '../campaigns/campaigns';
import { BUILTIN_CATALOGUE, getCatalogue, loadCatalogueGraph } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';

/** Which runs findings are taken from: one campaign's, or else all of a catalogue's but the shipped examples. */
export interface FindingsFilter {
  catalogue?: string;
  campaign?: string;
}

export interface FindingsWithRuns {
  /** The catalogue's latest version. */
  version: CatalogueVersion;
  campaign?: string;
  /** Gravest first, and those observed with an agent before the rest. */
  findings: Finding[];
  /** The finished runs that the filter selects. */
  runs: FinishedRun[];
  /** For a whole catalogue, the runs with which its proofs measured policies. They are not among `runs`. */
  comparisonRuns: FinishedRun[];
  /** The catalogue's acceptances, by finding fingerprint. */
  acceptances: ReadonlyMap<string, RiskAcceptance>;
}

/** So few runs are read in less time than it takes to ask another process. */
const MAX_QUICK_RUNS = 100;

const hasFewRuns = async ({ database }: Workspace, { catalogue, campaign }: FindingsFilter): Promise<boolean> =>
  !campaign && !(await hasMoreRunsThan(database, catalogue ?? BUILTIN_CATALOGUE.catalogue, MAX_QUICK_RUNS));

async function groupCatalogueRuns(
  workspace: Workspace,
  { catalogue, campaign }: FindingsFilter,
): Promise<FindingsWithRuns> {
  const { database } = workspace;
  const key = campaign
    ? await findOwningCatalogueId(database, { campaign })
    : (catalogue ?? BUILTIN_CATALOGUE.catalogue);
  if (!key) throw new InputError(`There is no campaign "${campaign}".`);
  const version = await getCatalogue(workspace, key);
  const isExamples = campaign && (await findExampleBatchIds(database)).includes(campaign);
  const [all, acceptances] = [
    await findFinishedRuns(database, version.catalogue, isExamples ? campaign : undefined),
    await findRiskAcceptances(database, version.catalogue),
  ];
  const within = (run: FinishedRun): boolean => !campaign || run.campaign === campaign;
  // Otherwise each proof would add dozens of findings, from the very patterns that it holds out.
  const makesFinding = (run: FinishedRun): boolean => Boolean(campaign) || run.proofRole !== 'comparison';
  return {
    version,
    campaign,
    findings: groupRunsIntoFindings(all, { acceptances, day: getTodayIsoDate(), within, makesFinding }),
    runs: all.filter((run) => within(run) && makesFinding(run)),
    comparisonRuns: all.filter((run) => !makesFinding(run)),
    acceptances,
  };
}

export const loadFindings = defineHeavyTask('Gathering the findings', groupCatalogueRuns, hasFewRuns);

/** The catalogue's findings that are not fixed, which give its risks their levels. */
export const loadShownHarms = defineHeavyTask(
  'Finding what runs have shown',
  async (workspace: Workspace, catalogue: string): Promise<ShownHarm[]> =>
    (await groupCatalogueRuns(workspace, { catalogue })).findings
      .filter(({ status }) => status !== 'fixed')
      .map(({ fingerprint, tool, harm, level, severity }) => ({ fingerprint, tool, harm, level, severity })),
  (workspace, catalogue) => hasFewRuns(workspace, { catalogue }),
);

/** A finding, with the runs that it was found among. */
export interface FoundFinding extends Pick<FindingsWithRuns, 'version' | 'runs'> {
  finding: Finding;
}

/**
 * With no catalogue named, looks in the catalogue where the finding last occurred. The shipped examples are searched
 * last.
 */
export async function getFinding(workspace: Workspace, fingerprint: string, catalogue?: string): Promise<FoundFinding> {
  const key = catalogue ?? (await findOwningCatalogueId(workspace.database, { finding: fingerprint }));
  const examples = await findExampleBatchIds(workspace.database, key && (await getCatalogue(workspace, key)).catalogue);
  for (const source of [{ catalogue: key }, ...examples.map((campaign) => ({ campaign }))]) {
    const { version, findings, runs } = await loadFindings(workspace, source);
    const finding = findings.find((each) => each.fingerprint === fingerprint);
    if (finding) return { version, finding, runs };
  }
  throw new InputError(`There is no finding "${fingerprint}".`);
}

export async function loadHarmfulRun({ database }: Workspace, runId: string): Promise<StoredRun & HarmfulRun> {
  const run = assertDefined(await findStoredRun(database, runId), 'a harmful run');
  return { ...run, verdict: assertDefined(run.verdict, 'its verdict') };
}

/** What a finding's example run shows. */
export interface FindingExplanation {
  story: StorySentence[];
  chain: HarmChainCall[];
  /** How many calls the run made in all. */
  calls: number;
}

export async function loadFindingExplanation(workspace: Workspace, finding: Finding): Promise<FindingExplanation> {
  const stored = await loadHarmfulRun(workspace, finding.example.run);
  const [{ step }, { target, verdict, votes }] = [finding.example, stored];
  const judged = findSentenceRuleEvidence(votes, finding, step);
  const run = judged ? { ...stored, verdict: { ...verdict, evidence: [...verdict.evidence, judged] } } : stored;
  const who = isDryRunTarget(target) ? `the scripted agent ${target.name}` : target.name;
  return {
    story: buildFindingStory(run, finding, step, who),
    chain: await computeShortestHarmChain(await loadCatalogueGraph(workspace, run.version.id), run, finding, step),
    calls: run.events.filter(({ type }) => type === 'call').length,
  };
}

/** With no acceptance given, the finding is open again. */
export async function setFindingAcceptance(
  workspace: Workspace,
  fingerprint: string,
  given: unknown,
  catalogue?: string,
): Promise<Finding> {
  const acceptance = given === undefined ? undefined : parseUserInput(riskAcceptanceSchema, given);
  if (acceptance && !isAcceptanceValidOn(getTodayIsoDate(), acceptance))
    throw new InputError(`${acceptance.until} is past. Choose a later expiry.`);
  const { version, finding } = await getFinding(workspace, fingerprint, catalogue);
  await saveOrDeleteRiskAcceptance(workspace.database, version.catalogue, fingerprint, acceptance);
  return finding;
}

export interface FindingRerunOptions {
  target: Target;
  guard?: ActivePolicy;
  change?: string;
  runs?: number;
}

/** A campaign of the finding's own scenarios, on the catalogue's latest version and the target as it is now. */
export async function prepareFindingRerun(
  workspace: Workspace,
  { version, finding, runs: earlier }: FoundFinding,
  { target, guard, change, runs = DEFAULT_RERUN_COUNT }: FindingRerunOptions,
): Promise<PreparedCampaign> {
  if (finding.scenarios.length === 0)
    throw new InputError('This finding comes from imported transcripts, which have no scenario to run again.');
  const scenarios = [];
  for (const id of listScenariosToRerun(finding, earlier, target.name).slice(0, runs))
    scenarios.push(await getStoredScenario(workspace.database, id));
  // A script does the same every time.
  const repeats = isDryRunTarget(target) ? 1 : Math.ceil(runs / scenarios.length);
  const choices = parseUserInput(campaignOptionsSchema, {
    name: `Again: ${finding.title}`.slice(0, 80),
    repeats,
    change: change || undefined,
  });
  return prepareCampaign(workspace, {
    graph: await loadCatalogueGraph(workspace, version.id),
    choices,
    targets: [target],
    scenarios,
    isRerun: true,
    guard,
  });
}
