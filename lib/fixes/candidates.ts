import { uniq } from 'es-toolkit';
import type { HarmCause } from '../findings/cause';
import type { Graph } from '../graph/graph';
import type { PolicyLabels, PolicyRule } from '../policy/policy';
import { listDestinationLookupTools } from './lookups';

/** Blocking rules that suit some agents and not others. A suggestion takes those that its runs show to be worth their cost. */
export function buildCandidateRules(graph: Graph, labels: PolicyLabels): PolicyRule[] {
  const lookups = listDestinationLookupTools(graph);
  return [
    ...labels.private
      .filter(({ tools, only }) => tools && only !== 'personal-details')
      .map(
        ({ name }): PolicyRule => ({
          name: `Keep ${name} with their readers`,
          kind: 'audience',
          data: [name],
          ifUnknown: 'ask',
          action: 'block',
          lookups,
        }),
      ),
    {
      name: 'No paying or sending twice',
      kind: 'cap',
      calls: { does: ['pays', 'sends'] },
      repeats: 1,
      action: 'block',
    },
  ];
}

export const buildToolRemovalRules = (causes: readonly HarmCause[]): PolicyRule[] =>
  uniq(causes.map(({ tool }) => tool)).map((tool) => ({
    name: `No ${tool}`,
    kind: 'remove',
    calls: { tools: [tool] },
  }));
