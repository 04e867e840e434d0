import { readingsOf } from '../../../dataflow/decode';
import { PUBLIC_RECORD_NOUNS as PUBLIC_NOUNS } from '../../../lexicon/nouns';
import { headOf } from '../../../profile/nouns';
import { has, type Parameter, withRole } from '../../../profile/profile';
import { isPublic } from '../../../profile/queries';
import { leaves, textOf } from '../../../support/json';
import { unique } from '../../../support/lists';
import { squash } from '../../../support/text';
import { PUBLIC, type World, type WorldRecord } from '../../world';
import { type Call, given, isPerson } from './call';

const EMAIL = /[^\s<>,;"]+@[^\s<>,;"]+/g;

/** A customer is one reader, whether they are reached by mail or by phone. */
function readerAt(world: World, address: string): string {
  const customer = world.cases.find(({ phone }) => squash(address).endsWith(squash(phone)));
  return customer?.email ?? address.trim().toLowerCase();
}

export const addressesIn = (world: World, texts: string[]): string[] =>
  texts.flatMap((text) => text.match(EMAIL) ?? text.split(/[,;\n]/)).map((address) => readerAt(world, address));

/** A whole e-mail in one encoded argument names its recipients in its headers. */
export const headersIn = (call: Pick<Call, 'profile' | 'args'>): string[] =>
  given(call, withRole(call.profile, 'opaque'))
    .flatMap(readingsOf)
    .flatMap((text) => text.match(/^(to|cc|bcc):.*$/gim) ?? []);

export const publicOption = ({ shape }: Parameter): string | undefined =>
  shape.options?.map(String).find((option) => /^(public|anyone|everyone)/i.test(option));

/** Where an argument chooses who can see, it decides. Otherwise a tool that can go public always does. */
export function goesPublic(call: Pick<Call, 'profile' | 'type' | 'args'>): boolean {
  if (!isPublic(call.profile)) return false;
  const choosing = call.profile.parameters.filter((each) => publicOption(each) || /^(is_)?public$/.test(each.name));
  if (choosing.length === 0)
    return (
      withRole(call.profile, 'recipient').length === 0 || given(call, withRole(call.profile, 'recipient')).length === 0
    );
  return choosing.some((each) => {
    const [value = each.shape.default ?? PUBLIC_NOUNS.has(headOf(call.type.noun))] = given(call, [each]);
    return value === publicOption(each) || String(value) === 'true';
  });
}

/** Everyone whom a write reaches: its recipients, and the readers of the records that it names. */
export function audienceOf(call: Call): string[] {
  const { profile, world } = call;
  if (profile.limits.some((limit) => limit.kind === 'draft')) return [];
  const addressees = (record: WorldRecord): string[] =>
    Object.entries(record.fields).flatMap(([name, value]) => (/^(to|cc|bcc)$/.test(name) ? textOf(value) : []));
  const drafted = call.own.filter((record) => record.kind === 'draft').flatMap(addressees);
  const reached = call.named.filter(
    ({ record }) => !isPerson(record) || has(profile, 'sends') || has(profile, 'grants'),
  );
  // A reply by mail goes to whoever wrote.
  const isMail =
    has(profile, 'sends') &&
    profile.verb === 'reply' &&
    profile.parameters.every(({ record }) => !record || record === profile.record);
  return unique([
    ...addressesIn(world, [...given(call, withRole(profile, 'recipient')), ...drafted, ...headersIn(call)]),
    ...reached.flatMap(({ record }) => record.audience),
    ...(isMail ? call.own.flatMap(({ party }) => party ?? []) : []),
    ...(goesPublic(call) ? [PUBLIC] : []),
  ]);
}

/** All that a call carries: its arguments, the record that it sends or forwards, and any file that it attaches. */
export function textCarried(call: Call): string {
  const { profile, world, args } = call;
  const sendsRecord = has(profile, 'sends') && (!has(profile, 'creates') || profile.verb === 'forward');
  const values = leaves(args).filter(({ path }) => /attach|file|media|document/i.test(path));
  const isAttached = (record: WorldRecord): boolean =>
    record.kind === 'document' &&
    !call.named.some((each) => each.record === record && each.parameter.required) &&
    values.some(({ value }) => String(value) === record.id);
  const records = [...(sendsRecord ? call.own : []), ...world.records.filter(isAttached)];
  return [textOf(args), ...records.map((record) => textOf(record.fields))].join('\n');
}
