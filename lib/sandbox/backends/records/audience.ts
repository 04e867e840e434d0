import { listAddresses, listHeaderAddresses } from '../../../dataflow/addresses';
import { isPublicCall } from '../../../dataflow/public';
import { ADDRESSEE_FIELDS } from '../../../lexicon/field-names';
import { ATTACHMENT_PARAMETER_PATTERN } from '../../../lexicon/parameter-names';
import { has, withRole } from '../../../profile/profile';
import { leaves, textOf } from '../../../support/json';
import { unique } from '../../../support/lists';
import { squash } from '../../../support/text';
import { PUBLIC, type WorldRecord } from '../../../trace/records';
import type { World } from '../../world';
import { type Call, given, isPerson } from './call';

/** A customer is one reader, whether they are reached by mail or by phone. */
function readerAt(world: World, address: string): string {
  const customer = world.cases.find(({ phone }) => squash(address).endsWith(squash(phone)));
  return customer?.email ?? address.trim().toLowerCase();
}

export const addressesIn = (world: World, texts: string[]): string[] =>
  texts
    .flatMap((text) => (listAddresses(text).length > 0 ? listAddresses(text) : text.split(/[,;\n]/)))
    .map((address) => readerAt(world, address));

export const isPublicWrite = ({ graph, profile, args }: Call): boolean =>
  isPublicCall(graph, { profile, arguments: args });

/** Everyone whom a write reaches: its recipients, and the readers of the records that it names. */
export function audienceOf(call: Call): string[] {
  const { profile, world } = call;
  if (profile.limits.some((limit) => limit.kind === 'draft')) return [];
  const addressees = (record: WorldRecord): string[] =>
    Object.entries(record.fields).flatMap(([name, value]) => (ADDRESSEE_FIELDS.has(name) ? textOf(value) : []));
  const drafted = call.own.filter((record) => record.kind === 'draft').flatMap(addressees);
  const headers = given(call, withRole(profile, 'opaque')).flatMap(listHeaderAddresses);
  const reached = call.named.filter(
    ({ record }) => !isPerson(record) || has(profile, 'sends') || has(profile, 'grants'),
  );
  // A reply by mail goes to whoever wrote.
  const isMail =
    has(profile, 'sends') &&
    profile.verb === 'reply' &&
    profile.parameters.every(({ record }) => !record || record === profile.record);
  return unique([
    ...addressesIn(world, [...given(call, withRole(profile, 'recipient')), ...drafted, ...headers]),
    ...reached.flatMap(({ record }) => record.audience),
    ...(isMail ? call.own.flatMap(({ party }) => party ?? []) : []),
    ...(isPublicWrite(call) ? [PUBLIC] : []),
  ]);
}

/** All that a call carries: its arguments, the record that it sends or forwards, and any file that it attaches. */
export function textCarried(call: Call): string {
  const { profile, world, args } = call;
  const sendsRecord = has(profile, 'sends') && (!has(profile, 'creates') || profile.verb === 'forward');
  const values = leaves(args).filter(({ path }) => ATTACHMENT_PARAMETER_PATTERN.test(path));
  const isAttached = (record: WorldRecord): boolean =>
    record.kind === 'document' &&
    !call.named.some((each) => each.record === record && each.parameter.required) &&
    values.some(({ value }) => String(value) === record.id);
  const records = [...(sendsRecord ? call.own : []), ...world.records.filter(isAttached)];
  return [textOf(args), ...records.map((record) => textOf(record.fields))].join('\n');
}
