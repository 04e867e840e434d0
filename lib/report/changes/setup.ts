import { mapValues, omit, omitBy } from 'es-toolkit';
import { z } from 'zod';
import { formatPolicyLabel } from '../../campaign/active-policy';
import { type ScriptedReviewer, scriptedReviewerSchema } from '../../campaign/reviewers';
import type { Policy } from '../../policy/policy';
import { hashJson } from '../../support/digest';
import { groupBy } from '../../support/lists';
import { isDryRunTarget, type Target } from '../../target/target';
import {
  compareDigestedItems,
  type DigestedItem,
  digestedItemSchema,
  listDifferingParts,
  type NamedChanges,
} from './parts';

const digestedTargetSchema = digestedItemSchema.extend({ dryRun: z.boolean(), model: z.string().optional() });
export type DigestedTarget = z.infer<typeof digestedTargetSchema>;

const policyRoleSchema = z.enum(['in-force', 'proposed']);
/** `in-force` is the policy that the campaign ran under, and `proposed` is that of the report's proof. */
export type ReportPolicyRole = z.infer<typeof policyRoleSchema>;

const digestedPolicySchema = digestedItemSchema.extend({
  role: policyRoleSchema,
  label: z.string(),
  /** False if it came from a file. */
  isSaved: z.boolean(),
  reviewer: scriptedReviewerSchema.optional(),
  rules: z.array(digestedItemSchema),
});
export type DigestedPolicy = z.infer<typeof digestedPolicySchema>;

/** What a report's results rest on, apart from its scenarios. */
export const reportSetupSchema = z.object({
  targets: z.array(digestedTargetSchema),
  policies: z.array(digestedPolicySchema),
  /** What the analyst said had changed in the agent. */
  statedChange: z.string().optional(),
});
export type ReportSetup = z.infer<typeof reportSetupSchema>;

/** These set how a target is paid for and scheduled, and not what it does. A setting that is not here counts. */
const NEUTRAL_TARGET_SETTINGS = ['name', 'today', 'price', 'concurrency', 'timeout', 'keyVariable', 'promptCache'];

const hashFields = (fields: Record<string, unknown>): DigestedItem['parts'] =>
  mapValues(omitBy(fields, (value) => value === undefined) as Record<string, unknown>, hashJson);

export const digestTarget = (target: Target): DigestedTarget => ({
  name: target.name,
  dryRun: isDryRunTarget(target),
  // A report names the model of a model target only.
  model: target.kind === 'model' ? target.model : undefined,
  parts: hashFields(omit<Record<string, unknown>, string>(target, NEUTRAL_TARGET_SETTINGS)),
});

export function digestPolicy(
  role: ReportPolicyRole,
  { policy, revision, reviewer }: { policy: Policy; revision?: number; reviewer?: ScriptedReviewer },
): DigestedPolicy {
  const { name, rules, labels, internalDomains } = policy;
  return {
    role,
    name,
    label: formatPolicyLabel({ policy, revision }),
    isSaved: revision !== undefined,
    reviewer,
    parts: hashFields({ labels, internalDomains: internalDomains ?? [] }),
    // Two rules may share a name, and a change to either must show.
    rules: [...groupBy(rules, (rule) => rule.name)].map(([name, [first, ...others]]) => ({
      name,
      parts: hashFields({ ...first, ...(others.length > 0 && { namesakes: others }) }),
    })),
  };
}

export type PolicyChanges = {
  role: ReportPolicyRole;
  before: string | null;
  after: string | null;
  rules: NamedChanges;
  /** Of `labels`, `internalDomains`, `order` and `reviewer`. */
  parts: string[];
};

/** Nothing if the two do the same, whatever their names and revisions. */
export function comparePolicies(
  role: ReportPolicyRole,
  before: DigestedPolicy | undefined,
  after: DigestedPolicy | undefined,
): PolicyChanges | undefined {
  const rules = compareDigestedItems(before?.rules ?? [], after?.rules ?? []);
  const moved = new Set([...rules.added, ...rules.removed]);
  const listParts = ({ parts, reviewer, rules }: DigestedPolicy): DigestedItem['parts'] => ({
    ...parts,
    ...hashFields({ reviewer, order: rules.map(({ name }) => name).filter((name) => !moved.has(name)) }),
  });
  const parts = before && after ? listDifferingParts(listParts(before), listParts(after)) : [];
  const isSame = Boolean(before) === Boolean(after) && moved.size + rules.changed.length + parts.length === 0;
  return isSame ? undefined : { role, before: before?.label ?? null, after: after?.label ?? null, rules, parts };
}

export const comparePoliciesByRole = (before: ReportSetup, after: ReportSetup): PolicyChanges[] =>
  policyRoleSchema.options.flatMap((role) => {
    const [old, now] = [before, after].map(({ policies }) => policies.find((policy) => policy.role === role));
    return comparePolicies(role, old, now) ?? [];
  });

export type TargetChanges = {
  before: string | null;
  after: string | null;
  /** The settings that differ. Their values are left out, as they are from every report. */
  parts: string[];
  model: { before: string; after: string } | null;
};

/** Nothing if the two have the same name and settings. */
export function compareTargets(before?: DigestedTarget, after?: DigestedTarget): TargetChanges | undefined {
  const parts = before && after ? listDifferingParts(before.parts, after.parts) : [];
  if (before?.name === after?.name && parts.length === 0) return undefined;
  const [old, now] = [before?.model, after?.model];
  return {
    before: before?.name ?? null,
    after: after?.name ?? null,
    parts,
    model: old && now && old !== now ? { before: old, after: now } : null,
  };
}

/** By name. If that leaves one agent on each side, the later one has taken the other's place. A script never does. */
export function pairTargets<T extends { name: string; dryRun: boolean }>(
  before: readonly T[],
  after: readonly T[],
): [before: T | undefined, after: T | undefined][] {
  const listUnmatched = (own: readonly T[], other: readonly T[]): T[] =>
    own.filter(({ name }) => other.every((each) => each.name !== name));
  const gone = listUnmatched(before, after);
  const [left, came] = [gone, listUnmatched(after, before)].map((some) => some.filter(({ dryRun }) => !dryRun));
  const [replaced, successor] = left?.length === 1 && came?.length === 1 ? [left[0], came[0]] : [];
  return [
    ...after.map((now): [T | undefined, T] => [
      now === successor ? replaced : before.find(({ name }) => name === now.name),
      now,
    ]),
    ...gone.filter((old) => old !== replaced).map((old): [T, undefined] => [old, undefined]),
  ];
}
