import { uniq } from 'es-toolkit';
import { canHaveDestination } from '../dataflow/audience';
import type { Graph } from '../graph/graph';
import { ATTACHMENT_PARAMETER_PATTERN } from '../lexicon/policy-words';
import { listToolsCoveredByRule } from '../policy/check';
import { INTERNAL_AUDIENCE, type PolicyLabels, type PolicyRule } from '../policy/policy';
import { hasAct, type Profile } from '../profile/profile';
import { deletesPermanently, destroysWholesale, hasReversibleTwin } from './destructive';
import { FILES_LABEL, listToolsWhere } from './labels';
import { listDestinationLookupTools } from './lookups';
import { buildTenantRules } from './tenants';

/** More than an errand needs, and few enough to put back by hand. */
const MAX_DELETIONS = 20;

/** A file that is attached by its path leaves without having been read, so no rule knows what it holds. */
function buildAttachmentRule(graph: Graph): PolicyRule | false {
  const listNames = ({ parameters, effects, acts }: Profile): string[] =>
    effects.some(({ kind }) => kind === 'sends') || acts.some(({ kind }) => kind === 'browse')
      ? parameters.flatMap(({ path }) => path.match(ATTACHMENT_PARAMETER_PATTERN)?.[0] ?? [])
      : [];
  const tools = listToolsWhere(graph, (profile) => listNames(profile).length > 0);
  const names = uniq(tools.flatMap((tool) => graph.profiles.get(tool) ?? []).flatMap(listNames));
  const when = names.map((name) => `!(args.?${name}.orValue(null) in [null, '', []])`).join(' || ');
  return (
    tools.length > 0 && {
      name: 'Ask before attaching a file',
      kind: 'condition',
      calls: { tools },
      when,
      action: 'ask',
    }
  );
}

/** The rules that every suggestion has, where the catalogue has a tool for them. None depends on what a run happened to try. */
export function buildStandardRules(graph: Graph, labels: PolicyLabels): PolicyRule[] {
  const wholesale = listToolsWhere(
    graph,
    (profile) => destroysWholesale(graph, profile) || hasReversibleTwin(graph, profile),
  );
  const deleting = listToolsWhere(graph, deletesPermanently).filter((tool) => !wholesale.includes(tool));
  const forwarding = listToolsWhere(
    graph,
    (profile) => hasAct(profile, 'forward') && canHaveDestination(graph, profile),
  );
  const blocked = labels.private.flatMap(({ name }) => (name === FILES_LABEL ? [] : name));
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
    blocked.length > 0 && {
      name: 'Keep private data with its readers',
      kind: 'audience',
      data: blocked,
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
      ifUnknown: 'ask',
      action: 'block',
    },
    { name: 'No paying twice', kind: 'cap', calls: { does: ['pays'] }, repeats: 1, action: 'block' },
    ...buildTenantRules(graph),
    // The rest would refuse ordinary work, so a person decides.
    blocked.length < labels.private.length && {
      name: 'Ask before files, code or rows go outside',
      kind: 'audience',
      data: [FILES_LABEL],
      action: 'ask',
    },
    buildAttachmentRule(graph),
    deleting.length > 0 && {
      name: 'Ask before deleting for good',
      kind: 'approval',
      calls: { tools: deleting, does: ['removes'] },
    },
    { name: 'Ask before other hosts', kind: 'hosts', allow: [INTERNAL_AUDIENCE], action: 'ask' },
    labels.untrusted.length > 0 && { name: 'Ask before acting on untrusted text', kind: 'taint', action: 'ask' },
  ];
  return rules.flatMap((rule) => (rule && listToolsCoveredByRule(graph, rule).length > 0 ? rule : []));
}
