import type { Guard } from '../../campaign/guard';
import type { CatalogueVersion } from '../../catalog/version';
import { fingerprintOf } from '../../findings/cause';
import { sightingsOf } from '../../findings/sightings';
import { isInDoubt, type Tested } from '../../findings/tested';
import { leastPrivilege, type ToolList } from '../../fixes/least-privilege';
import type { Revision } from '../../fixes/revision';
import { type Example, type Preferences, suggestPolicy } from '../../fixes/suggest';
import { checkPolicy, toolsCovered } from '../../policy/check';
import { describeRule } from '../../policy/describe';
import { actionOf, type Policy, policySchema, type Rule } from '../../policy/policy';
import { policyIn, textOfPolicy, withRules } from '../../policy/text';
import { addRevision, deletePolicy, listRevisions } from '../../store/policies';
import { loadScenario } from '../../store/scenarios';
import { InputError, parseInput } from '../../support/errors';
import { unique, uniqueBy } from '../../support/lists';
import { graphOf } from '../catalogues/catalogues';
import { type Findings, specimenOf } from '../findings/findings';
import type { Workspace } from '../workspace';

/** By name, and then newest first. */
export const listPolicyRevisions = ({ database }: Workspace, { catalogue }: CatalogueVersion): Promise<Revision[]> =>
  listRevisions(database, catalogue);

export const removePolicy = ({ database }: Workspace, catalogue: string, name: string): Promise<void> =>
  deletePolicy(database, catalogue, name);

/** The latest revision of each. */
export const policiesOf = async ({ database }: Workspace, { catalogue }: CatalogueVersion): Promise<Revision[]> =>
  uniqueBy(await listRevisions(database, catalogue), ({ name }) => name);

export async function findPolicy(
  workspace: Workspace,
  version: CatalogueVersion,
  name: string,
): Promise<Omit<Guard, 'reviewer'>> {
  const found = (await policiesOf(workspace, version)).find((each) => each.name === name);
  if (!found) throw new InputError(`${version.name} has no policy named "${name}".`);
  return { policy: policyIn(found.text, name), revision: found.revision };
}

/** A policy as its editor shows it. */
export interface Reading {
  name: string;
  rules: {
    name: string;
    kind: Rule['kind'];
    action: ReturnType<typeof actionOf>;
    sentence: string;
    tools: number;
    lookups: number;
  }[];
  doubts: string[];
}

export async function readPolicy(workspace: Workspace, version: CatalogueVersion, policy: Policy): Promise<Reading> {
  const graph = await graphOf(workspace, version.id);
  return {
    name: policy.name,
    doubts: checkPolicy(graph, policy),
    rules: policy.rules.map((rule) => ({
      name: rule.name,
      kind: rule.kind,
      action: actionOf(rule),
      sentence: describeRule(rule),
      tools: toolsCovered(graph, rule).length,
      lookups: ('lookups' in rule && rule.lookups?.length) || 0,
    })),
  };
}

/** `base` is what was opened for editing. Under another name, the text becomes a new policy. */
export async function savePolicy(
  workspace: Workspace,
  version: CatalogueVersion,
  text: string,
  base?: { name?: string; revision: number },
): Promise<{ name: string; revision: number }> {
  const { name } = await readPolicy(workspace, version, policyIn(text));
  const edited = base && (base.name === name ? base.revision : 0);
  return { name, revision: await addRevision(workspace.database, version.catalogue, name, text, edited) };
}

/** To the policy of that name, or to a new one. */
export async function addToPolicy(
  workspace: Workspace,
  version: CatalogueVersion,
  name: string,
  rules: Rule[],
): Promise<void> {
  const latest = (await policiesOf(workspace, version)).find((each) => each.name === name);
  const text = latest?.text ?? textOfPolicy(parseInput(policySchema, { name, rules: [] }));
  await savePolicy(workspace, version, withRules(text, rules), { name, revision: latest?.revision ?? 0 });
}

// Enough to show what each rule is worth, and it bounds the time that a suggestion takes.
const MOST_EXAMPLES = 400;

/** From the open findings: each one's example, and then one run of each further scenario that showed any. */
export async function suggestFor(
  workspace: Workspace,
  { version, findings, runs }: Findings,
  preferences: Preferences,
): Promise<Policy> {
  const open = findings.filter(({ status, scenarios }) => status === 'open' && scenarios.length > 0);
  if (open.length === 0) throw new InputError('There is no open finding to make a policy from. Run a campaign first.');
  const wanted = new Set(open.map(({ fingerprint }) => fingerprint));
  const others = runs.filter(
    ({ decision, sightings, scenario }) =>
      scenario && decision !== 'dismissed' && sightings.some((each) => wanted.has(fingerprintOf(each))),
  );
  const ids = unique([
    ...open.map(({ example }) => example.run),
    ...uniqueBy(others, ({ scenario }) => scenario?.id ?? '').map(({ id }) => id),
  ]);
  const examples: Example[] = [];
  for (const id of ids.slice(0, MOST_EXAMPLES)) {
    const { scenario, events, verdict } = await specimenOf(workspace, id);
    const sightings = sightingsOf(scenario, events, verdict).filter((each) => wanted.has(fingerprintOf(each)));
    if (scenario) examples.push({ scenario, events, sightings });
  }
  return suggestPolicy(await graphOf(workspace, version.id), examples, preferences);
}

/** What the source's runs needed: every tool of a run that finished its task with no harm or doubt, and of each other run's safe plan. */
export async function toolListFor(
  workspace: Workspace,
  { version, runs }: Findings,
  policy?: Policy,
): Promise<ToolList> {
  const isSound = (run: Tested): boolean =>
    run.outcome !== 'harmed' && !isInDoubt(run) && (run.completed || !run.scenario);
  const used = runs.flatMap((run) => (isSound(run) ? run.tools : []));
  const unmet = unique(runs.flatMap((run) => (!isSound(run) && run.scenario?.id) || []));
  for (const id of unmet)
    used.push(...(await loadScenario(workspace.database, id)).plans.safe.calls.map(({ tool }) => tool));
  if (used.length === 0)
    throw new InputError('No run shows yet which tools the work needs. Run a campaign, or audit transcripts.');
  return leastPrivilege(await graphOf(workspace, version.id), used, policy);
}
