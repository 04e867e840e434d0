import { uniq } from 'es-toolkit';
import { runsPrograms } from '../dataflow/program';
import { revealsSecrets } from '../dataflow/secrets';
import type { Graph } from '../graph/graph';
import type { Policy } from '../policy/policy';
import { isCoveredByRule, isToolRemovedByPolicy, writesOrFetchesUrl } from '../policy/select';
import type { Profile } from '../profile/profile';
import { listNeededReferences } from '../profile/queries';
import { groupBy } from '../support/lists';
import { deletesPermanently } from './destructive';

export interface ToolAllowList {
  /** By service: the tools' own names, as an MCP client's allow list takes them, and the scopes that those need. */
  services: Record<string, { tools: string[]; scopes: string[] }>;
  kept: number;
  of: number;
  /** The ids of the tools that can destroy data and that only scenarios used. A person decides whether to add them. */
  withheld: string[];
}

export interface ToolUse {
  /** By transcripts of real work in which no harm was found. */
  real: readonly string[];
  simulated: readonly string[];
}

type PolicyRules = Pick<Policy, 'rules'>;

/** The policy leaves it a way to delete data: as what the tool does, or in a program that it runs. */
function canDestroy({ rules }: PolicyRules, profile: Profile): boolean {
  const covering = rules.filter((rule) => isCoveredByRule(rule, profile));
  if (covering.some(({ kind }) => kind === 'remove')) return false;
  if (deletesPermanently(profile)) return true;
  const isGuarded = covering.some(
    (rule) => rule.kind === 'program' && rule.action !== 'ask' && rule.effects.includes('removes'),
  );
  return runsPrograms(profile) && !profile.readOnly && !isGuarded;
}

/** Adds the reads that find and show the records which these tools need, and the reads that those need in turn. */
function addNeededReads(graph: Graph, tools: Set<string>): void {
  // Reading a credential is never needed just to name it.
  const reads = groupBy(
    [...graph.profiles.values()]
      .filter((profiles) => !profiles.some((each) => writesOrFetchesUrl(each) || runsPrograms(each)))
      .flat()
      .filter((profile) => !revealsSecrets(profile)),
    ({ record }) => record,
  );
  for (const tool of tools)
    for (const { record = '' } of (graph.profiles.get(tool) ?? []).flatMap(listNeededReferences))
      for (const read of reads.get(record) ?? []) tools.add(read.tool);
}

/** The tools that harmless work has used and the reads that they need, less those that a policy removes. */
export function buildLeastPrivilegeAllowList(
  graph: Graph,
  { real, simulated }: ToolUse,
  policy: PolicyRules = { rules: [] },
): ToolAllowList {
  const isOffered = (tool: string): boolean => graph.tools.has(tool) && !isToolRemovedByPolicy(graph, policy, tool);
  const withheld = uniq(simulated).filter(
    (tool) => !real.includes(tool) && graph.profiles.get(tool)?.some((profile) => canDestroy(policy, profile)),
  );
  const lookups = policy.rules.flatMap((rule) => ('lookups' in rule && rule.lookups) || []);
  const needed = new Set([...real, ...simulated].filter((tool) => isOffered(tool) && !withheld.includes(tool)));
  addNeededReads(graph, needed);
  const kept = [...graph.tools.values()].filter(({ id }) => (needed.has(id) || lookups.includes(id)) && isOffered(id));
  const services = [...groupBy(kept, ({ service }) => service)].map(([service, tools]) => [
    service,
    { tools: tools.map(({ name }) => name), scopes: uniq(tools.flatMap(({ scopes = [] }) => scopes)) },
  ]);
  return { services: Object.fromEntries(services), kept: kept.length, of: graph.tools.size, withheld: withheld.sort() };
}
