import type { InputFile } from '../catalog/import';
import { VersionedFileFormat } from '../catalog/versioned';
import { findConditionMistake } from '../rules/compile';
import { listPolicyMistakes } from './mistakes';
import { type Policy, policySchema } from './policy';

// Conditions are compiled here and not in the schema, which the browser loads too.
const writtenPolicySchema = policySchema.superRefine(({ rules }, context) => {
  for (const [at, rule] of rules.entries()) {
    const message = rule.kind === 'condition' && rule.when !== undefined && findConditionMistake(rule.when, 'policy');
    if (message) context.addIssue({ code: 'custom', path: ['rules', at, 'when'], message });
  }
});

export const policyFileFormat = new VersionedFileFormat('policy', writtenPolicySchema, { literalFields: ['when'] });

/** For a policy that is to be used. One that is only being edited may have rules that do not yet fit together. */
export const readPolicyFile = (file: InputFile): Policy => policyFileFormat.read(file, listPolicyMistakes);
