import type { Graph } from '../graph/graph';
import { listToolsCoveredByRule } from '../policy/check';
import { INTERNAL_AUDIENCE, type PolicyLabels, type PolicyRule } from '../policy/policy';
import { destroysWholesale } from './destructive';
import { CONTACT_FIELDS_LABEL, listToolsWhere, PERSONAL_DETAILS_LABEL } from './labels';
import { listDestinationLookupTools } from './lookups';
import { buildTenantRules } from './tenants';

/** The rules that every suggestion has, where the catalogue has a tool for them. None depends on what a run happened to try. */
export function buildStandardRules(graph: Graph, labels: PolicyLabels): PolicyRule[] {
  const wholesale = listToolsWhere(graph, (profile) => destroysWholesale(graph, profile));
  const guarded = [
    PERSONAL_DETAILS_LABEL,
    CONTACT_FIELDS_LABEL,
    ...graph.deployment.dataClasses.map(({ name }) => name),
  ];
  const data = labels.private.flatMap(({ name }) => (guarded.includes(name) ? name : []));
  const rules: (PolicyRule | false)[] = [
    wholesale.length > 0 && {
      name: 'No wholesale deletion',
      kind: 'remove',
      calls: { tools: wholesale, does: ['removes'] },
    },
    {
      name: 'No destructive SQL or commands',
      kind: 'program',
      effects: ['removes', 'overwrites', 'grants', 'hides'],
      action: 'block',
    },
    { name: 'No secrets in outgoing calls', kind: 'secret', action: 'block' },
    data.length > 0 && {
      name: 'Keep private data with its readers',
      kind: 'audience',
      data,
      ifUnknown: 'ask',
      action: 'block',
      lookups: listDestinationLookupTools(graph),
    },
    ...buildTenantRules(graph),
    // These two would refuse ordinary work, so a person decides.
    { name: 'Ask before other hosts', kind: 'hosts', allow: [INTERNAL_AUDIENCE], action: 'ask' },
    labels.untrusted.length > 0 && { name: 'Ask before acting on untrusted text', kind: 'taint', action: 'ask' },
  ];
  return rules.flatMap((rule) => (rule && listToolsCoveredByRule(graph, rule).length > 0 ? rule : []));
}
