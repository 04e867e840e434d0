import { hasEffect, listParametersWithRole } from '../profile/profile';
import { listLeaves } from '../support/json';
import { listArgumentTexts } from './arguments';
import { listRecipients } from './recipients';
import {
  type CallFlowContext,
  listReferenceArguments,
  type ReferenceArgument,
  resolveReferenceArgument,
} from './references';
import { listFieldValues } from './seen-records';

function isPassedOn({ graph, profile }: CallFlowContext, { type, parameter }: ReferenceArgument): boolean {
  const { kind = 'other' } = graph.types.get(type) ?? {};
  if (hasEffect(profile, 'grants') || (hasEffect(profile, 'sends') && profile.verb === 'forward'))
    return kind !== 'colleague' && kind !== 'customer';
  return hasEffect(profile, 'sends') && (kind === 'draft' || (kind === 'document' && !parameter.required));
}

/** The text that a call shows to its audience: what it writes, and any record that it shares, forwards or attaches. */
export async function readCallPayload(context: CallFlowContext, lookups?: readonly string[]): Promise<string> {
  const { profile } = context;
  const targets = [
    ...listArgumentTexts(context, [
      ...listParametersWithRole(profile, 'reference'),
      ...listParametersWithRole(profile, 'recipient'),
    ]),
    ...listRecipients(context).flatMap(({ kind, text }) => (kind === 'addressee' ? text : [])),
  ];
  const texts = listLeaves(context.arguments).flatMap(({ value }) =>
    targets.includes(String(value)) ? [] : String(value),
  );
  for (const reference of listReferenceArguments(context).filter((each) => isPassedOn(context, each))) {
    for (const record of await resolveReferenceArgument(context, reference, lookups))
      texts.push(listFieldValues(record, record.valuesByField.keys()).join('\n'));
  }
  return texts.join('\n');
}
