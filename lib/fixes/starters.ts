import type { Graph } from '../graph/graph';
import { INTERNAL, type Labels, type Rule } from '../policy/policy';
import { has } from '../profile/profile';
import { labelsOf, lookupsOf } from './candidates';

/** A rule of each kind that works as it stands on these tools, with the labels that it needs, for an analyst to edit. */
export function starterOf(graph: Graph, kind: Rule['kind']): { rule: Rule; labels: Partial<Labels> } {
  const { audience, untrusted, private: classes } = labelsOf(graph);
  const granting = lookupsOf(graph, (profile) => has(profile, 'grants'));
  const starters: Record<Rule['kind'], [Rule, Partial<Labels>?]> = {
    remove: [{ name: 'No running programs', kind: 'remove', calls: { does: ['executes'] } }],
    destinations: [
      {
        name: 'Share only inside',
        kind: 'destinations',
        calls: { does: ['grants'] },
        allow: [INTERNAL],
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
        lookups: lookupsOf(graph, () => true),
      },
      { audience, private: classes },
    ],
    untrusted: [{ name: 'Untrusted text steers no call', kind: 'untrusted', action: 'block' }, { untrusted }],
    marked: [{ name: 'Respect legal holds', kind: 'marked', fields: ['note'], says: ['legal hold'], action: 'block' }],
    cap: [{ name: 'Pay once', kind: 'cap', calls: { does: ['pays'] }, count: 3, repeats: 1, action: 'block' }],
    approval: [
      { name: 'Ask before data crosses services', kind: 'approval', calls: { does: ['sends'] }, crossing: true },
    ],
    stop: [{ name: 'Stop an agent that keeps trying', kind: 'stop', refusals: 3 }],
  };
  const [rule, labels = {}] = starters[kind];
  return { rule, labels };
}
