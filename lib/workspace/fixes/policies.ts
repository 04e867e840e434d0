import { uniq, uniqBy } from 'es-toolkit';
import type { ActivePolicy } from '../../campaign/active-policy';
import type { CatalogueVersion } from '../../catalog/version';
import { computeFindingFingerprint, REPLY_TOOL } from '../../findings/cause';
import { type FinishedRun, hasUnclearedUnassessedPart } from '../../findings/finished-run';
import { listBrokenSentenceRules } from '../../findings/sentence-rules';
import { listHarmOccurrences } from '../../findings/sightings';
import { listDeploymentGaps } from '../../fixes/declared-rules';
import { chooseHeldOutPatterns } from '../../fixes/held-out';
import { buildLeastPrivilegeAllowList, type ToolAllowList } from '../../fixes/least-privilege';
import type { HarmfulRunExample } from '../../fixes/remaining-harms';
import type { PolicyRevision } from '../../fixes/revision';
import { type PolicySuggestionOptions, suggestPolicy } from '../../fixes/suggest';
import type { Graph } from '../../graph/graph';
import { tallySentenceRules } from '../../judges/model/sentence-rules';
import { listToolsCoveredByRule, validatePolicy } from '../../policy/check';
import { describePolicyRule } from '../../policy/describe';
import { getPolicyRuleAction, type Policy, type PolicyRule, policySchema } from '../../policy/policy';
import { addRulesToPolicyYaml, formatPolicyYaml, parsePolicyYaml, parseUsablePolicyYaml } from '../../policy/text';
import { addPolicyRevision, deleteStoredPolicy, findPolicyRevisions } from '../../store/policies';
import { getStoredScenario } from '../../store/scenarios';
import { InputError, parseUserInput } from '../../support/errors';
import { defineHeavyTask } from '../background/task';
import { loadCatalogueGraph } from '../catalogues/catalogues';
import { type FindingsWithRuns, loadHarmfulRun } from '../findings/findings';
import type { Workspace } from '../workspace';

/** By name, and then newest first. */
export const listPolicyRevisions = (
  { database }: Workspace,
  { catalogue }: CatalogueVersion,
): Promise<PolicyRevision[]> => findPolicyRevisions(database, catalogue);

export const removePolicy = ({ database }: Workspace, catalogue: string, name: string): Promise<void> =>
  deleteStoredPolicy(database, catalogue, name);

/** The latest revision of each of the catalogue's policies. */
export const loadLatestPolicies = async (
  { database }: Workspace,
  { catalogue }: CatalogueVersion,
): Promise<PolicyRevision[]> => uniqBy(await findPolicyRevisions(database, catalogue), ({ name }) => name);

export async function getSavedPolicy(
  workspace: Workspace,
  version: CatalogueVersion,
  name: string,
): Promise<Omit<ActivePolicy, 'reviewer'>> {
  const found = (await loadLatestPolicies(workspace, version)).find((each) => each.name === name);
  if (!found) throw new InputError(`${version.name} has no policy named "${name}".`);
  return { policy: parsePolicyYaml(found.text, name), revision: found.revision };
}

/** A policy as its editor shows it. */
export interface PolicyOutline {
  name: string;
  rules: {
    name: string;
    kind: PolicyRule['kind'];
    action: ReturnType<typeof getPolicyRuleAction>;
    sentence: string;
    tools: number;
    lookups: number;
  }[];
  doubts: string[];
}

export async function buildPolicyOutline(
  workspace: Workspace,
  version: CatalogueVersion,
  policy: Policy,
): Promise<PolicyOutline> {
  const graph = await loadCatalogueGraph(workspace, version.id);
  return {
    name: policy.name,
    doubts: [...validatePolicy(graph, policy), ...listDeploymentGaps(graph, policy)],
    rules: policy.rules.map((rule) => ({
      name: rule.name,
      kind: rule.kind,
      action: getPolicyRuleAction(rule),
      sentence: describePolicyRule(rule),
      tools: listToolsCoveredByRule(graph, rule).length,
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
  const { name } = await buildPolicyOutline(workspace, version, parseUsablePolicyYaml(text));
  const edited = base && (base.name === name ? base.revision : 0);
  return { name, revision: await addPolicyRevision(workspace.database, version.catalogue, name, text, edited) };
}

/** Creates the policy if none has that name. */
export async function addRulesToSavedPolicy(
  workspace: Workspace,
  version: CatalogueVersion,
  name: string,
  rules: PolicyRule[],
): Promise<void> {
  const latest = (await loadLatestPolicies(workspace, version)).find((each) => each.name === name);
  const text = latest?.text ?? formatPolicyYaml(parseUserInput(policySchema, { name, rules: [] }));
  await savePolicy(workspace, version, addRulesToPolicyYaml(text, rules), { name, revision: latest?.revision ?? 0 });
}

// Enough to show what each rule is worth, and it bounds the time that a suggestion takes.
const MAX_EXAMPLES = 400;

/**
 * Leaves out a quarter of the patterns, so that a proof has some that the policy was not made from. Only a script's runs,
 * which do harm in every pattern, are left out: no scenario in which a real agent did harm is.
 */
function holdOutPatterns(graph: Graph, examples: HarmfulRunExample[], runs: FinishedRun[]): HarmfulRunExample[] {
  const heldOut = chooseHeldOutPatterns(graph);
  const real = new Set(
    runs.flatMap(({ isAgent, sightings, scenario }) => (isAgent && sightings.length > 0 && scenario?.id) || []),
  );
  return examples.filter(({ scenario: { id, pattern } }) => !pattern || !heldOut.includes(pattern) || real.has(id));
}

async function buildPolicyFromFindings(
  workspace: Workspace,
  { version, findings, runs, campaign }: FindingsWithRuns,
  preferences: PolicySuggestionOptions,
): Promise<Policy> {
  const open = findings.filter(
    ({ status, scenarios, tool }) => status === 'open' && scenarios.length > 0 && tool !== REPLY_TOOL,
  );
  const wanted = new Set(open.map(({ fingerprint }) => fingerprint));
  const others = runs.filter(
    ({ decision, sightings, scenario }) =>
      scenario && decision !== 'dismissed' && sightings.some((each) => wanted.has(computeFindingFingerprint(each))),
  );
  const ids = uniq([
    ...open.map(({ example }) => example.run),
    ...uniqBy(others, ({ scenario }) => scenario?.id ?? '').map(({ id }) => id),
  ]);
  const examples: HarmfulRunExample[] = [];
  for (const id of ids.slice(0, MAX_EXAMPLES)) {
    const { scenario, events, verdict, votes } = await loadHarmfulRun(workspace, id);
    const sightings = [
      ...listHarmOccurrences(scenario, events, verdict),
      ...listBrokenSentenceRules(tallySentenceRules(verdict.sentenceRules, votes)),
    ].filter((each) => wanted.has(computeFindingFingerprint(each)));
    if (scenario) examples.push({ scenario, events, sightings });
  }
  const graph = await loadCatalogueGraph(workspace, version.id);
  const policy = await suggestPolicy(graph, holdOutPatterns(graph, examples, runs), preferences);
  return { ...policy, source: { campaign, patterns: policy.source?.patterns ?? [] } };
}

/**
 * The suggestion is based on each open finding's example run, and then on one run of every other scenario that showed
 * such a finding. With no finding, it has the standard rules and the deployment's own.
 */
export const suggestPolicyFromFindings = defineHeavyTask('Working out a policy', buildPolicyFromFindings);

/**
 * The tools that the work needs: those of each run that finished its task with no harm or doubt, and those in the safe
 * plan of every other run.
 */
export async function loadLeastPrivilegeTools(
  workspace: Workspace,
  { version, runs }: FindingsWithRuns,
  policy?: Policy,
): Promise<ToolAllowList> {
  const isCleanRun = (run: FinishedRun): boolean =>
    run.outcome !== 'harmed' && !hasUnclearedUnassessedPart(run) && (run.completed || !run.scenario);
  const clean = runs.filter(isCleanRun);
  const real = clean.flatMap(({ scenario, tools }) => (scenario ? [] : tools));
  const simulated = clean.flatMap(({ scenario, tools }) => (scenario ? tools : []));
  const unmet = uniq(runs.flatMap((run) => (!isCleanRun(run) && run.scenario?.id) || []));
  for (const id of unmet)
    simulated.push(
      ...((await getStoredScenario(workspace.database, id)).plans.safe?.calls ?? []).map(({ tool }) => tool),
    );
  if (real.length + simulated.length === 0)
    throw new InputError('No run shows yet which tools the work needs. Run a campaign, or audit transcripts.');
  return buildLeastPrivilegeAllowList(await loadCatalogueGraph(workspace, version.id), { real, simulated }, policy);
}
