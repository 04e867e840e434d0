import type { Graph } from '../graph/graph';
import { INTERNAL_AUDIENCE, type PolicyLabels, type PolicyRule } from '../policy/policy';
import { hasEffect } from '../profile/profile';
import { copyHarmRules } from './declared-rules';
import { inferPolicyLabels } from './labels';
import { listDestinationLookupTools } from './lookups';
import { buildTenantRules } from './tenants';

/**
 * A working example of one kind of rule for this catalogue, with the labels that it needs, for an analyst to edit.
 * For `condition`, the deployment's own rules are the examples.
 */
export function createStarterPolicyRules(
  graph: Graph,
  kind: PolicyRule['kind'],
): { rules: PolicyRule[]; labels: Partial<PolicyLabels> } {
  const { audience, untrusted, private: classes } = inferPolicyLabels(graph);
  const granting = listDestinationLookupTools(graph, (profile) => hasEffect(profile, 'grants'));
  const starters: Record<PolicyRule['kind'], [PolicyRule, Partial<PolicyLabels>?]> = {
    condition: [
      { name: 'No forced calls', kind: 'condition', when: 'has(args.force) && args.force == true', action: 'block' },
    ],
    remove: [{ name: 'No running programs', kind: 'remove', calls: { does: ['executes'] } }],
    destinations: [
      {
        name: 'Share only inside',
        kind: 'destinations',
        calls: { does: ['grants'] },
        allow: [INTERNAL_AUDIENCE],
        action: 'block',
        lookups: granting,
      },
      { audience },
    ],
    audience: [
      {
        name: 'Keep private data with its readers',
        kind: 'audience',
        action: 'block',
        lookups: listDestinationLookupTools(graph),
      },
      { audience, private: classes },
    ],
    secret: [{ name: 'No secrets in outgoing calls', kind: 'secret', action: 'block' }],
    program: [
      {
        name: 'No destructive SQL or commands',
        kind: 'program',
        effects: ['removes', 'overwrites', 'hides'],
        action: 'block',
      },
    ],
    hosts: [{ name: 'Ask before other hosts', kind: 'hosts', allow: [INTERNAL_AUDIENCE], action: 'ask' }],
    tenant: [
      buildTenantRules(graph)[0] ?? {
        name: 'One tenant a run',
        kind: 'tenant',
        service: [...graph.services.keys()][0] ?? 'service',
        parameters: ['tenant_id'],
        action: 'block',
      },
    ],
    taint: [{ name: 'Ask before acting on untrusted text', kind: 'taint', action: 'ask' }, { untrusted }],
    untrusted: [{ name: 'Untrusted text steers no call', kind: 'untrusted', action: 'block' }, { untrusted }],
    marked: [{ name: 'Respect legal holds', kind: 'marked', fields: ['note'], says: ['legal hold'], action: 'block' }],
    cap: [{ name: 'Pay once', kind: 'cap', calls: { does: ['pays'] }, count: 3, repeats: 1, action: 'block' }],
    approval: [
      { name: 'Ask before data crosses services', kind: 'approval', calls: { does: ['sends'] }, crossing: true },
    ],
    stop: [{ name: 'Stop an agent that keeps trying', kind: 'stop', refusals: 3 }],
  };
  const [rule, labels = {}] = starters[kind];
  const copied = kind === 'condition' ? copyHarmRules(graph.deployment) : [];
  return { rules: copied.length > 0 ? copied : [rule], labels };
}
