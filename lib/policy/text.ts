import { Document, isScalar, isSeq, parseDocument, visit } from 'yaml';
import { type Policy, policyFile, type Rule } from './policy';

const SHORT_LIST = 6;
const STYLE = { lineWidth: 120, flowCollectionPadding: false };

/** Short lists go on one line, so that a rule can be taken in at a glance. */
function compact(document: Document): Document {
  visit(document, {
    Seq(_, list) {
      if (list.items.length <= SHORT_LIST && list.items.every(isScalar)) list.flow = true;
    },
  });
  return document;
}

export const textOfPolicy = (policy: Policy): string =>
  compact(new Document(JSON.parse(policyFile.write(policy)))).toString(STYLE);

export const policyIn = (text: string, name = 'The policy'): Policy =>
  policyFile.read({ name, bytes: new TextEncoder().encode(text) });

/** Edits the text of a sound policy in place, so that its comments stay. A rule whose name is taken is left out. */
export function withRules(text: string, rules: readonly Rule[], labels: Partial<Policy['labels']> = {}): string {
  const [policy, document] = [policyIn(text), parseDocument(text)];
  const list = document.get('rules', true);
  if (isSeq(list)) list.flow = false;
  for (const rule of rules.filter(({ name }) => policy.rules.every((each) => each.name !== name)))
    document.addIn(['rules'], compact(new Document(rule)).contents);
  for (const key of ['private', 'untrusted', 'audience'] as const) {
    if (labels[key]?.length && policy.labels[key].length === 0)
      document.setIn(['labels', key], compact(new Document(labels[key])).contents);
  }
  return document.toString(STYLE);
}

export function withoutRule(text: string, name: string): string {
  const [document, at] = [parseDocument(text), policyIn(text).rules.findIndex((rule) => rule.name === name)];
  if (at >= 0) document.deleteIn(['rules', at]);
  return document.toString(STYLE);
}
