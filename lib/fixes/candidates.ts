import { uniq } from 'es-toolkit';
import { listDestinationParameters } from '../dataflow/audience';
import type { HarmCause } from '../findings/cause';
import type { Graph } from '../graph/graph';
import { INTERNAL_AUDIENCE, type PolicyLabels, type PolicyRule } from '../policy/policy';
import { hasEffect, type Profile } from '../profile/profile';
import { listToolsWhere } from './labels';
import { listDestinationLookupTools } from './lookups';

const hasRecipient = (graph: Graph, profile: Profile): boolean =>
  listDestinationParameters(graph, profile).length > 0 ||
  profile.parameters.some(({ role, meaning }) => role === 'recipient' || meaning === 'email');

function buildInsideGrantsRule(graph: Graph): PolicyRule {
  const grants = (profile: Profile): boolean => hasEffect(profile, 'grants');
  // A tool with no recipient, such as one that makes a link, would always be blocked, because the rule fails closed.
  const nameless = listToolsWhere(graph, (profile) => grants(profile) && !hasRecipient(graph, profile));
  return {
    name: 'No granting access outside',
    kind: 'destinations',
    calls: { does: ['grants'], ...(nameless.length > 0 && { except: nameless }) },
    allow: [INTERNAL_AUDIENCE],
    action: 'block',
    lookups: listDestinationLookupTools(graph, grants),
  };
}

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
    buildInsideGrantsRule(graph),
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
