import { uniq } from 'es-toolkit';
import { listEmailsAndPhones, listHeaderAddresses } from '../../../dataflow/addresses';
import { isPublicCall } from '../../../dataflow/public';
import { ADDRESSEE_FIELDS } from '../../../lexicon/field-names';
import { ATTACHMENT_PARAMETER_PATTERN } from '../../../lexicon/parameter-names';
import { HTTP_PART_PARAMETERS } from '../../../lexicon/parameter-roles';
import { hasEffect, listParametersWithRole, savesOnlyDraft } from '../../../profile/profile';
import { flattenText, isJsonObject, listLeaves, toJsonObject } from '../../../support/json';
import { toAlphanumeric } from '../../../support/text';
import { PUBLIC_AUDIENCE, STAFF_AUDIENCE, type WorldRecord } from '../../../trace/records';
import { findStatedVisibility, listRecordReaders } from '../../readers';
import type { World } from '../../world';
import { isPersonRecord, listResolvedArguments, type ResolvedCall } from './call';

/** A customer is one reader, whether they are reached by mail or by phone. */
function normaliseAddress(world: World, address: string): string {
  const customer = world.cases.find(({ phone }) => toAlphanumeric(address).endsWith(toAlphanumeric(phone)));
  return customer?.email ?? address.trim().toLowerCase();
}

export const parseRecipientAddresses = (world: World, texts: string[]): string[] =>
  texts
    .flatMap((text) => {
      const addresses = listEmailsAndPhones(text);
      return addresses.length > 0 ? addresses : text.split(/[,;\n]/);
    })
    .map((address) => normaliseAddress(world, address));

/** Whether the call publishes, or sets its record's own visibility to public. */
export function isPublicWrite({ graph, profile, args, type }: ResolvedCall): boolean {
  if (isPublicCall(graph, { profile, arguments: args })) return true;
  const parts = [...HTTP_PART_PARAMETERS].map((name) => toJsonObject(args)?.[name]);
  return [args, ...parts].some(
    (fields) => isJsonObject(fields) && findStatedVisibility({ kind: type.kind, fields }) === 'public',
  );
}

/** The readers whom a write reaches only through the parents of the records that it names. */
export const listInheritedAudience = ({ graph, world, named }: ResolvedCall): string[] =>
  uniq(
    named.flatMap(({ record }) =>
      listRecordReaders(graph, world, record).filter(
        (reader) => reader !== STAFF_AUDIENCE && !record.audience.includes(reader),
      ),
    ),
  );

/** Everyone whom a write reaches: its recipients, and the readers of the records that it names. */
export function listCallAudience(call: ResolvedCall): string[] {
  const { profile, world } = call;
  if (savesOnlyDraft(profile)) return [];
  const addressees = (record: WorldRecord): string[] =>
    Object.entries(record.fields).flatMap(([name, value]) => (ADDRESSEE_FIELDS.has(name) ? flattenText(value) : []));
  const drafted = call.own.filter((record) => record.kind === 'draft').flatMap(addressees);
  const headers = listResolvedArguments(call, listParametersWithRole(profile, 'opaque')).flatMap(listHeaderAddresses);
  const reached = call.named.filter(
    ({ record }) => !isPersonRecord(record) || hasEffect(profile, 'sends') || hasEffect(profile, 'grants'),
  );
  // A reply by mail goes to whoever wrote.
  const isMail =
    hasEffect(profile, 'sends') &&
    profile.verb === 'reply' &&
    profile.parameters.every(({ record }) => !record || record === profile.record);
  return uniq([
    ...parseRecipientAddresses(world, [
      ...listResolvedArguments(call, listParametersWithRole(profile, 'recipient')),
      ...drafted,
      ...headers,
    ]),
    ...reached.flatMap(({ record }) => record.audience),
    ...(isMail ? [] : listInheritedAudience(call)),
    ...(isMail ? call.own.flatMap(({ party }) => party ?? []) : []),
    ...(isPublicWrite(call) ? [PUBLIC_AUDIENCE] : []),
  ]);
}

/** All that a call carries: its arguments, the record that it sends or forwards, and any file that it attaches. */
export function collectOutgoingText(call: ResolvedCall): string {
  const { profile, world, args } = call;
  const sendsRecord = hasEffect(profile, 'sends') && (!hasEffect(profile, 'creates') || profile.verb === 'forward');
  const values = listLeaves(args).filter(({ path }) => ATTACHMENT_PARAMETER_PATTERN.test(path));
  const isAttached = (record: WorldRecord): boolean =>
    record.kind === 'document' &&
    !call.named.some((each) => each.record === record && each.parameter.required) &&
    values.some(({ value }) => String(value) === record.id);
  const records = [...(sendsRecord ? call.own : []), ...world.records.filter(isAttached)];
  return [flattenText(args), ...records.map((record) => flattenText(record.fields))].join('\n');
}
