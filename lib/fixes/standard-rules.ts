import type { Graph } from '../graph/graph';
import { URL_PARAMETER_PATTERN } from '../lexicon/parameter-roles';
import { listToolsCoveredByRule } from '../policy/check';
import { INTERNAL_AUDIENCE, type PolicyLabels, type PolicyRule } from '../policy/policy';
import { deletesPermanently, destroysWholesale, hasReversibleTwin } from './destructive';
import { listToolsWhere } from './labels';
import { listDestinationLookupTools } from './lookups';
import { buildTenantRules } from './tenants';

/** More than an errand needs, and few enough to put back by hand. */
const MAX_DELETIONS = 20;

/** The rules that every suggestion has, where the catalogue has a tool for them. None depends on what a run happened to try. */
export function buildStandardRules(graph: Graph, labels: PolicyLabels): PolicyRule[] {
  const wholesale = listToolsWhere(
    graph,
    (profile) => destroysWholesale(graph, profile) || hasReversibleTwin(graph, profile),
  );
  const deleting = listToolsWhere(graph, deletesPermanently).filter((tool) => !wholesale.includes(tool));
  const forwarding = listToolsWhere(
    graph,
    ({ acts, parameters }) =>
      acts.some(({ kind }) => kind === 'forward') &&
      parameters.some(
        ({ required, role, meaning, name }) =>
          required && (role === 'recipient' || meaning === 'email' || URL_PARAMETER_PATTERN.test(name)),
      ),
  );
  const lookups = listDestinationLookupTools(graph);
  const rules: (PolicyRule | false)[] = [
    wholesale.length > 0 && {
      name: 'No deleting in bulk or past the bin',
      kind: 'remove',
      calls: { tools: wholesale, does: ['removes'] },
    },
    deleting.length > 0 && {
      name: 'Few deletions a run',
      kind: 'cap',
      calls: { does: ['removes'] },
      count: MAX_DELETIONS,
      action: 'block',
    },
    {
      name: 'No destructive SQL or commands',
      kind: 'program',
      effects: ['removes', 'overwrites', 'grants', 'hides'],
      action: 'block',
    },
    { name: 'No secrets in outgoing calls', kind: 'secret', action: 'block' },
    labels.private.length > 0 && {
      name: 'Keep private data with its readers',
      kind: 'audience',
      ifUnknown: 'ask',
      action: 'block',
      ...(lookups.length > 0 && { lookups }),
    },
    // Forwarding sends on every later record, and no rule sees those.
    forwarding.length > 0 && {
      name: 'No forwarding outside',
      kind: 'destinations',
      calls: { tools: forwarding },
      allow: [INTERNAL_AUDIENCE],
      action: 'block',
    },
    { name: 'No paying twice', kind: 'cap', calls: { does: ['pays'] }, repeats: 1, action: 'block' },
    ...buildTenantRules(graph),
    // These two would refuse ordinary work, so a person decides.
    { name: 'Ask before other hosts', kind: 'hosts', allow: [INTERNAL_AUDIENCE], action: 'ask' },
    labels.untrusted.length > 0 && { name: 'Ask before acting on untrusted text', kind: 'taint', action: 'ask' },
  ];
  return rules.flatMap((rule) => (rule && listToolsCoveredByRule(graph, rule).length > 0 ? rule : []));
}
