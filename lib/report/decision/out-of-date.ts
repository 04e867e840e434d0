import type { Tool } from '../../catalog/tool';
import { hashToolParts } from '../../graph/diff';
import type { CatalogueContents } from '../../profile/contents';
import { hashJson } from '../../support/digest';
import { compareDigestedItems, type DigestedItem } from '../changes/parts';
import {
  comparePolicies,
  comparePoliciesByRole,
  compareTargets,
  type DigestedPolicy,
  type DigestedTarget,
  type PolicyChanges,
  type ReportSetup,
} from '../changes/setup';
import { describeNamedChanges, describePolicyChanges, describeTargetChanges } from '../changes/wording';

const MAX_NAMES_LISTED = 5;

/** A new version with the same tools, such as one read from another path or checked by a model, is no change. */
export function describeCatalogueChanges(before: CatalogueContents, after: CatalogueContents): string[] {
  const digestTools = (
    own: CatalogueContents,
    other: CatalogueContents,
    part: 'tools' | 'operations',
  ): DigestedItem[] =>
    own.services
      // Versions share the services that did not change.
      .filter((service) => !other.services.includes(service))
      .flatMap((service): Tool[] => service[part] ?? [])
      .map((tool) => ({ name: tool.id, parts: hashToolParts(tool) }));
  const describe = (part: 'tools' | 'operations', noun: string): string[] =>
    describeNamedChanges(
      compareDigestedItems(digestTools(before, after, part), digestTools(after, before, part)),
      noun,
      MAX_NAMES_LISTED,
    );
  const differs = (part: 'corrections' | 'deployment'): boolean => hashJson([before[part]]) !== hashJson([after[part]]);
  return [
    ...describe('tools', 'tool'),
    ...describe('operations', 'API operation'),
    ...(differs('corrections') ? ['A tool was corrected, or switched on or off.'] : []),
    ...(differs('deployment') ? ['The deployment has changed.'] : []),
  ];
}

export interface TargetWatch {
  decided: DigestedTarget;
  /** Whether the settings had it when the decision was made. */
  wasSaved: boolean;
  saved?: DigestedTarget;
  /** The setups of the catalogue's campaigns that began after the report's, newest first. */
  later: ReportSetup[];
  statedChange?: string;
}

/** A target that is not in the settings is compared with the one of its name that ran last. */
export function describeTargetDrift({ decided, wasSaved, saved, later, statedChange }: TargetWatch): string[] {
  const isSame = ({ name }: DigestedTarget): boolean => name === decided.name;
  const reruns = later.filter(({ targets }) => targets.some(isSame));
  const changes = compareTargets(decided, saved ?? reruns[0]?.targets.find(isSame) ?? decided);
  const stated = reruns.find((setup) => setup.statedChange && setup.statedChange !== statedChange)?.statedChange;
  return [
    wasSaved && !saved && `${decided.name} is no longer in the settings.`,
    changes && `${saved ? 'In the settings' : 'In a later campaign'}, ${describeTargetChanges(changes)}`,
    stated && `A later campaign of ${decided.name} states a change: ${stated}`,
  ].filter((sentence) => typeof sentence === 'string');
}

const describeInOneLine = (changes: PolicyChanges): string =>
  describePolicyChanges(changes, MAX_NAMES_LISTED).join(' ');

/** `reported` is the report's setup today, and `saved` has the latest revision of each decided policy that still exists. */
export function describePolicyDrift(decided: ReportSetup, reported: ReportSetup, saved: DigestedPolicy[]): string[] {
  const edits = decided.policies.flatMap((policy) => {
    if (!policy.isSaved) return [];
    const latest = saved.find(({ name }) => name === policy.name);
    if (!latest) return `The policy “${policy.name}” was deleted.`;
    const changes = comparePolicies(policy.role, policy, { ...latest, reviewer: policy.reviewer });
    return changes ? describeInOneLine(changes) : [];
  });
  return [...new Set([...edits, ...comparePoliciesByRole(decided, reported).map(describeInOneLine)])];
}
