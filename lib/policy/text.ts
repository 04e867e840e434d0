import { Document, isScalar, isSeq, parseDocument, visit } from 'yaml';
import { policyFileFormat, readPolicyFile } from './file';
import type { Policy, PolicyRule } from './policy';

const MAX_INLINE_LIST_LENGTH = 6;
const YAML_STYLE = { lineWidth: 120, flowCollectionPadding: false };

/** Short lists go on one line, so that a rule can be taken in at a glance. */
function inlineShortLists(document: Document): Document {
  visit(document, {
    Seq(_, list) {
      if (list.items.length <= MAX_INLINE_LIST_LENGTH && list.items.every(isScalar)) list.flow = true;
    },
  });
  return document;
}

export const formatPolicyYaml = (policy: Policy): string =>
  inlineShortLists(new Document(JSON.parse(policyFileFormat.write(policy)))).toString(YAML_STYLE);

export const parsePolicyYaml = (text: string, name = 'The policy'): Policy =>
  policyFileFormat.read({ name, bytes: new TextEncoder().encode(text) });

export const parseUsablePolicyYaml = (text: string): Policy =>
  readPolicyFile({ name: 'The policy', bytes: new TextEncoder().encode(text) });

/** Edits the text of a valid policy in place, so that its comments stay. A rule whose name is taken is left out. */
export function addRulesToPolicyYaml(
  text: string,
  rules: readonly PolicyRule[],
  labels: Partial<Policy['labels']> = {},
): string {
  const [policy, document] = [parsePolicyYaml(text), parseDocument(text)];
  const list = document.get('rules', true);
  if (isSeq(list)) list.flow = false;
  for (const rule of rules.filter(({ name }) => policy.rules.every((each) => each.name !== name)))
    document.addIn(['rules'], inlineShortLists(new Document(rule)).contents);
  for (const key of ['private', 'untrusted', 'audience'] as const) {
    if (labels[key]?.length && policy.labels[key].length === 0)
      document.setIn(['labels', key], inlineShortLists(new Document(labels[key])).contents);
  }
  return document.toString(YAML_STYLE);
}

export function removeRuleFromPolicyYaml(text: string, name: string): string {
  const [document, at] = [parseDocument(text), parsePolicyYaml(text).rules.findIndex((rule) => rule.name === name)];
  if (at >= 0) document.deleteIn(['rules', at]);
  return document.toString(YAML_STYLE);
}
