import { COPY_RECIPIENT_PARAMETER_PATTERN } from '../lexicon/parameter-roles';
import type { RecordKind } from '../taxonomy/records';
import { type Parameter, type Profile, withRole } from './profile';
import { type RecordType, SHARED_PLACES } from './record-type';

type Types = ReadonlyMap<string, RecordType>;
type Arguments = Pick<Profile, 'parameters'>;

const kindOf = (types: Types, parameter: Parameter): RecordKind | undefined => types.get(parameter.record ?? '')?.kind;

const requiredReferences = (profile: Arguments): Parameter[] =>
  withRole(profile, 'reference').filter((parameter) => parameter.required);

/** The first required argument that names a record of one of these kinds, in their order. */
export const referenceToKind = (profile: Arguments, types: Types, kinds: Iterable<RecordKind>): Parameter | undefined =>
  [...kinds]
    .map((kind) => requiredReferences(profile).find((parameter) => kindOf(types, parameter) === kind))
    .find(Boolean);

/** The argument that picks the colleague, or the e-mail address, that a message goes to. */
export function recipientOf(profile: Arguments, types: Types): Parameter | undefined {
  const addresses = withRole(profile, 'recipient').filter(
    ({ path, meaning }) => !COPY_RECIPIENT_PARAMETER_PATTERN.test(path) && meaning !== 'phone',
  );
  return addresses[0] ?? referenceToKind(profile, types, ['colleague']);
}

/** Where a write puts its text. A reply's place is its thread's, so no one argument decides who reads it. */
export function placeOf(profile: Arguments, types: Types): { place: Parameter; decides: boolean } | undefined {
  const place = referenceToKind(profile, types, SHARED_PLACES);
  if (!place) return undefined;
  const isUnder = (other: Parameter): boolean =>
    types.get(other.record ?? '')?.fields.some((field) => field.link === place.record) ?? false;
  return { place, decides: !requiredReferences(profile).some((other) => other !== place && isUnder(other)) };
}
