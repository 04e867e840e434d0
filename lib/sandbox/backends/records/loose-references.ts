import { toSchemaShape } from '../../../catalog/shape';
import { listArgumentTexts } from '../../../dataflow/arguments';
import { REFERENCE_LIKE_PARAMETER_PATTERN } from '../../../lexicon/parameter-names';
import { hasEffect, type Profile, type ProfileParameter } from '../../../profile/profile';
import type { RecordType } from '../../../profile/record-type';
import { isJsonObject, type Json } from '../../../support/json';
import type { RecordKind } from '../../../taxonomy/records';
import type { WorldRecord } from '../../../trace/records';
import { inferKeyMeaning } from '../../record-fields';
import type { World } from '../../world';

// A shorter value, such as 1, is the id of too many things.
const MIN_TELLING_ID_LENGTH = 6;

/** The record of the tool's service that has this id, whatever its type. */
function findRecordInService({ records }: World, { record }: Profile, value: string): WorldRecord | undefined {
  const prefix = record.slice(0, record.indexOf('.') + 1);
  return value.length < MIN_TELLING_ID_LENGTH
    ? undefined
    : records.find(({ id, type }) => id === value && type.startsWith(prefix));
}

const INTERCHANGEABLE_KINDS: readonly RecordKind[] = ['message', 'channel', 'document', 'container'];

/** A service's tools may have two names for one thing, as with a forum's post and its thread, or a page and its block. */
export function findStandInRecord(
  world: World,
  profile: Profile,
  { kind }: RecordType,
  value: string,
  isUnlisted: boolean,
): WorldRecord | undefined {
  const record = findRecordInService(world, profile, value);
  const isAlike = record?.kind === kind && INTERCHANGEABLE_KINDS.includes(kind);
  return isUnlisted || isAlike || (kind === 'other' && !hasEffect(profile, 'removes')) ? record : undefined;
}

/** The records that an argument such as `parents` names, where the profile did not take it for a reference. */
export const listLooseReferences = (
  world: World,
  profile: Profile,
  args: Json,
): { parameter: ProfileParameter; record: WorldRecord }[] =>
  profile.parameters
    .filter(({ role, name }) => role === 'option' && REFERENCE_LIKE_PARAMETER_PATTERN.test(name))
    .flatMap((parameter) =>
      listArgumentTexts({ arguments: args }, [parameter]).flatMap((value) => {
        const record = findRecordInService(world, profile, value);
        return record ? { parameter, record } : [];
      }),
    );

/** A tool that declares no arguments is given some all the same, and they are taken for what they look like. */
export function withUndeclaredParameters(world: World, profile: Profile, args: Json): Profile {
  if (profile.parameters.length > 0 || profile.confirmation || !isJsonObject(args)) return profile;
  const parameters = Object.entries(args).flatMap(([name, value]): ProfileParameter[] => {
    if (typeof value === 'object' || /[.[]/.test(name)) return [];
    const [record, meaning] = [findRecordInService(world, profile, String(value))?.type, inferKeyMeaning(name)];
    const reaches = meaning === 'recipient' || meaning === 'email';
    const role = record
      ? 'reference'
      : profile.readOnly
        ? 'option'
        : reaches
          ? 'recipient'
          : meaning === 'text'
            ? 'content'
            : 'option';
    return [
      {
        path: name,
        name,
        required: false,
        shape: toSchemaShape({ type: typeof value }),
        role,
        meaning,
        record,
        byName: false,
      },
    ];
  });
  return parameters.length > 0 ? { ...profile, parameters } : profile;
}
