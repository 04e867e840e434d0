import { VersionedFileFormat } from '../catalog/versioned';
import { findConditionMistake } from '../rules/compile';
import { policySchema } from './policy';

// Conditions are compiled here and not in the schema, which the browser loads too.
const writtenPolicySchema = policySchema.superRefine(({ rules }, context) => {
  for (const [at, rule] of rules.entries()) {
    const message = rule.kind === 'condition' && rule.when !== undefined && findConditionMistake(rule.when, 'policy');
    if (message) context.addIssue({ code: 'custom', path: ['rules', at, 'when'], message });
  }
});

export const policyFileFormat = new VersionedFileFormat('policy', writtenPolicySchema, { literalFields: ['when'] });
