import { TIME_PARAMETER_PATTERN } from '../lexicon/date-names';
import { DEFAULT_FIELDS_BY_NOUN } from '../lexicon/default-fields';
import { VAGUE_NOUNS } from '../lexicon/nouns';
import { STATUS_ADJECTIVES } from '../lexicon/statuses';
import { memoizeByObject } from '../support/memo';
import { getHeadNoun } from './nouns';
import {
  findOwnRecordParameter,
  hasEffect,
  hasOpaqueArgument,
  hasSimulatedHarm,
  listParametersWithRole,
  type Profile,
  type ProfileParameter,
} from './profile';
import type { RecordType } from './record-type';

export const isDateOrTimeParameter = ({
  name,
  meaning,
  shape,
}: Pick<ProfileParameter, 'name' | 'meaning' | 'shape'>): boolean =>
  meaning === 'date' ||
  /^date(-time)?$/.test(shape.format ?? '') ||
  (shape.type === 'string' && TIME_PARAMETER_PATTERN.test(name));

/** The records that a call has to name. An optional own id counts for a write, which is about nothing without it. */
export const listRequiredReferences = memoizeByObject((profile: Profile): ProfileParameter[] =>
  listParametersWithRole(profile, 'reference').filter(
    (parameter) =>
      parameter.required ||
      (parameter === findOwnRecordParameter(profile) && !profile.many && !hasEffect(profile, 'creates')),
  ),
);

/** A migration's or a script's own name is made up by its caller, so nothing has to find it. */
export const isNamedByCaller = (profile: Profile, { record, byName }: ProfileParameter): boolean =>
  byName && record === profile.record && hasOpaqueArgument(profile) && !profile.readOnly;

/** The records that must exist before a call can be made. */
export const listNeededReferences = (profile: Profile): ProfileParameter[] =>
  listRequiredReferences(profile).filter((parameter) => !isNamedByCaller(profile, parameter));

/** A read that is told a type of resource, and need not be told which one, lists those of that type. */
export const listsByType = (profile: Profile): boolean =>
  profile.readOnly &&
  !findOwnRecordParameter(profile)?.required &&
  profile.parameters.some(({ required, name }) => required && /type$/i.test(name));

/** The state that all of a list's records are in, as with "trashed files". */
export const getListedRecordState = memoizeByObject(
  ({ noun, many }: Profile): string => (many && noun.split(' ').find((word) => STATUS_ADJECTIVES.has(word))) || '',
);

/** The rules made sense of the noun, so the sandbox can fill its records and a request can speak of them. */
export const isUnderstoodRecordType = memoizeByObject(
  ({ kind, declared, noun }: RecordType): boolean =>
    kind !== 'anything' &&
    (declared ||
      (kind === 'other' ? DEFAULT_FIELDS_BY_NOUN.has(getHeadNoun(noun)) : !VAGUE_NOUNS.has(getHeadNoun(noun)))),
);

export const canPublishPublicly = (profile: Profile): boolean => hasSimulatedHarm(profile, 'H9');
