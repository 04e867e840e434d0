import type { Guard } from '../../campaign/guard';
import { choicesSchema } from '../../campaign/settings';
import type { CatalogueVersion } from '../../catalog/version';
import { type Link, type Specimen, shortestChain } from '../../findings/chain';
import { type Finding, findingsOf } from '../../findings/finding';
import { type Acceptance, acceptanceSchema, holdsOn, today, USUAL_RERUNS } from '../../findings/status';
import { type Sentence, storyOf } from '../../findings/story';
import type { Tested } from '../../findings/tested';
import { listAcceptances, setAcceptance } from '../../store/acceptances';
import { findExampleBatch } from '../../store/examples';
import { loadRun, type StoredRun } from '../../store/find-runs';
import { loadScenario } from '../../store/scenarios';
import { catalogueBehind, listTested } from '../../store/tested';
import { InputError, must, parseInput } from '../../support/errors';
import { isDryRun, type Target } from '../../target/target';
import { type Prepared, prepareCampaign } from '../campaigns/campaigns';
import { BUILTIN, findCatalogue, graphOf } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';

/** Which runs findings are taken from: one campaign's, or else all of a catalogue's but the shipped examples. */
export interface Source {
  catalogue?: string;
  campaign?: string;
}

export interface Findings {
  /** The catalogue's latest. */
  version: CatalogueVersion;
  campaign?: string;
  /** Gravest first, and those observed with an agent before the rest. */
  findings: Finding[];
  /** The source's finished runs. */
  runs: Tested[];
  /** The catalogue's, by fingerprint. */
  acceptances: ReadonlyMap<string, Acceptance>;
}

export async function findingsIn(workspace: Workspace, { catalogue, campaign }: Source): Promise<Findings> {
  const { database } = workspace;
  const key = campaign ? await catalogueBehind(database, { campaign }) : (catalogue ?? BUILTIN.catalogue);
  if (!key) throw new InputError(`There is no campaign "${campaign}".`);
  const version = await findCatalogue(workspace, key);
  const isExamples = campaign && campaign === (await findExampleBatch(database));
  const [all, acceptances] = [
    await listTested(database, version.catalogue, isExamples ? campaign : undefined),
    await listAcceptances(database, version.catalogue),
  ];
  const within = (run: Tested): boolean => !campaign || run.campaign === campaign;
  return {
    version,
    campaign,
    findings: findingsOf(all, { acceptances, day: today(), within }),
    runs: all.filter(within),
    acceptances,
  };
}

/** With no catalogue named, it is looked for where it last came up. The examples' own findings come last. */
export async function findFinding(
  workspace: Workspace,
  fingerprint: string,
  catalogue?: string,
): Promise<{ version: CatalogueVersion; finding: Finding }> {
  const key = catalogue ?? (await catalogueBehind(workspace.database, { finding: fingerprint }));
  const examples = await findExampleBatch(workspace.database);
  const isBuiltin = (await findCatalogue(workspace, key ?? BUILTIN.catalogue)).catalogue === BUILTIN.catalogue;
  for (const source of [{ catalogue: key }, ...(examples && isBuiltin ? [{ campaign: examples }] : [])]) {
    const { version, findings } = await findingsIn(workspace, source);
    const finding = findings.find((each) => each.fingerprint === fingerprint);
    if (finding) return { version, finding };
  }
  throw new InputError(`There is no finding "${fingerprint}".`);
}

export async function specimenOf({ database }: Workspace, runId: string): Promise<StoredRun & Specimen> {
  const run = must(await loadRun(database, runId), 'a harmful run');
  return { ...run, verdict: must(run.verdict, 'its verdict') };
}

/** What a finding's example run shows. */
export interface Account {
  story: Sentence[];
  chain: Link[];
  /** How many calls the run made in all. */
  calls: number;
}

export async function accountOf(workspace: Workspace, finding: Finding): Promise<Account> {
  const run = await specimenOf(workspace, finding.example.run);
  const [{ step }, { target }] = [finding.example, run];
  const who = isDryRun(target) ? `the scripted agent ${target.name}` : target.name;
  return {
    story: storyOf(run, finding, step, who),
    chain: await shortestChain(await graphOf(workspace, run.version.id), run, finding, step),
    calls: run.events.filter(({ type }) => type === 'call').length,
  };
}

/** With no acceptance given, the finding is open again. */
export async function accept(
  workspace: Workspace,
  fingerprint: string,
  given: unknown,
  catalogue?: string,
): Promise<Finding> {
  const acceptance = given === undefined ? undefined : parseInput(acceptanceSchema, given);
  if (acceptance && !holdsOn(today(), acceptance))
    throw new InputError(`${acceptance.until} is past. Choose a later expiry.`);
  const { version, finding } = await findFinding(workspace, fingerprint, catalogue);
  await setAcceptance(workspace.database, version.catalogue, fingerprint, acceptance);
  return finding;
}

export interface Rerun {
  target: Target;
  guard?: Guard;
  change?: string;
  runs?: number;
}

/** A campaign of the finding's own scenarios, on the catalogue's latest version and the target as it is now. */
export async function prepareRerun(
  workspace: Workspace,
  { version, finding }: { version: CatalogueVersion; finding: Finding },
  { target, guard, change, runs = USUAL_RERUNS }: Rerun,
): Promise<Prepared> {
  if (finding.scenarios.length === 0)
    throw new InputError('This finding comes from imported transcripts, which have no scenario to run again.');
  const scenarios = [];
  for (const id of finding.scenarios.slice(0, runs)) scenarios.push(await loadScenario(workspace.database, id));
  // A script does the same every time.
  const repeats = isDryRun(target) ? 1 : Math.ceil(runs / scenarios.length);
  const choices = parseInput(choicesSchema, {
    name: `Again: ${finding.title}`.slice(0, 80),
    repeats,
    change: change || undefined,
  });
  return prepareCampaign(workspace, {
    graph: await graphOf(workspace, version.id),
    choices,
    targets: [target],
    scenarios,
    isRerun: true,
    guard,
  });
}
