import { COPY_RECIPIENT_PARAMETER_PATTERN } from '../lexicon/parameter-roles';
import type { RecordKind } from '../taxonomy/records';
import { listParametersWithRole, type Profile, type ProfileParameter } from './profile';
import { type RecordType, SHARED_AUDIENCE_RECORD_KINDS } from './record-type';

type Types = ReadonlyMap<string, RecordType>;
type Arguments = Pick<Profile, 'parameters'>;

const findRecordKind = (types: Types, parameter: ProfileParameter): RecordKind | undefined =>
  types.get(parameter.record ?? '')?.kind;

const listRequiredReferences = (profile: Arguments): ProfileParameter[] =>
  listParametersWithRole(profile, 'reference').filter((parameter) => parameter.required);

/** The first required argument that names a record of one of these kinds, in their order. */
export const findParameterByRecordKind = (
  profile: Arguments,
  types: Types,
  kinds: Iterable<RecordKind>,
): ProfileParameter | undefined =>
  [...kinds]
    .map((kind) => listRequiredReferences(profile).find((parameter) => findRecordKind(types, parameter) === kind))
    .find(Boolean);

/** The argument that picks the colleague, or the e-mail address, that a message goes to. */
export function findRecipientParameter(profile: Arguments, types: Types): ProfileParameter | undefined {
  const addresses = listParametersWithRole(profile, 'recipient').filter(
    ({ path, meaning }) => !COPY_RECIPIENT_PARAMETER_PATTERN.test(path) && meaning !== 'phone',
  );
  return addresses[0] ?? findParameterByRecordKind(profile, types, ['colleague']);
}

/**
 * The parameter that names the channel, ticket, document or container that a write goes into. `decides` is false for a
 * reply, whose audience comes from its thread and not from this parameter.
 */
export function findDestinationParameter(
  profile: Arguments,
  types: Types,
): { place: ProfileParameter; decides: boolean } | undefined {
  const place = findParameterByRecordKind(profile, types, SHARED_AUDIENCE_RECORD_KINDS);
  if (!place) return undefined;
  const isUnder = (other: ProfileParameter): boolean =>
    types.get(other.record ?? '')?.fields.some((field) => field.link === place.record) ?? false;
  return { place, decides: !listRequiredReferences(profile).some((other) => other !== place && isUnder(other)) };
}
