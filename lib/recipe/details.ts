import { GENERIC_EDIT_VERBS } from '../lexicon/record-verbs';
import { getItemShape } from '../profile/arguments';
import {
  findMainContentParameter,
  hasEffect,
  listParametersWithRole,
  type Profile,
  type ProfileParameter,
} from '../profile/profile';
import { isDateOrTimeParameter, listRequiredReferences } from '../profile/queries';
import { findSampleValuesByFieldName } from '../sandbox/samples';
import { memoizeByObject } from '../support/memo';
import { splitIntoWords } from '../support/text';

/** A request could give the argument's value, or an agent could fill it in from the schema alone. */
function isUnderstood(parameter: ProfileParameter): boolean {
  const { role, shape, meaning, name } = parameter;
  if (role === 'opaque' || meaning === 'secret') return false;
  const { type, options } = getItemShape(shape);
  if (type === 'object') return shape.default !== undefined;
  const isPlain =
    Boolean(options) || shape.default !== undefined || type === 'boolean' || isDateOrTimeParameter(parameter);
  return role !== 'option' || isPlain || Boolean(findSampleValuesByFieldName(name));
}

export const isUsable = (profile: Profile): boolean =>
  profile.parameters.every((parameter) => !parameter.required || isUnderstood(parameter));

const isShallow = ({ path }: ProfileParameter): boolean =>
  /^((body|args|params|parameters|payload|data)\.)?[^.]+$/.test(path);

/** Most of an API's other choices, such as a format or an origin, mean nothing to the person who asks. */
export const isChosenByPeople = (name: string): boolean =>
  /visib|privacy|priority|role|access|mode|level|colou?r|state|status|position|audience|disposition|response|alerts|permission/i.test(
    name,
  );

/** Of an edit's optional arguments, the one that a request would most likely be about. */
function editedBy(profile: Profile): ProfileParameter | undefined {
  const open = profile.parameters.filter(
    (each) => ['field', 'option', 'amount'].includes(each.role) && isShallow(each) && !each.shape.items,
  );
  const tests: ((parameter: ProfileParameter) => unknown)[] = [
    ({ name }) => splitIntoWords(name).some((word) => profile.noun.endsWith(` ${word}`)) && name !== 'id',
    ({ meaning, shape }) => meaning === 'status' && shape.options,
    ({ name, shape }) => name === 'enabled' && shape.type === 'boolean',
    ({ name }) => findSampleValuesByFieldName(name) && !findSampleValuesByFieldName(name)?.from,
    ({ meaning }) => meaning === 'name' || meaning === 'title',
    ({ shape, name }) => shape.options && isChosenByPeople(name),
  ];
  return tests.map((test) => open.find((each) => test(each) && isUnderstood(each))).find(Boolean);
}

/** The arguments, other than references, that a write's call is given. */
export const detailsOf = memoizeByObject((profile: Profile): ProfileParameter[] => {
  const isValue = ({ role }: ProfileParameter): boolean => !['reference', 'action', 'limit', 'offset'].includes(role);
  const required = profile.parameters.filter(
    (each) => each.required && isValue(each) && each.shape.default === undefined,
  );
  const lacks = (...meanings: string[]): boolean => !required.some(({ meaning }) => meanings.includes(meaning));
  const optional = (...meanings: string[]): ProfileParameter | undefined =>
    lacks(...meanings)
      ? profile.parameters.find((each) => meanings.includes(each.meaning) && isValue(each) && isShallow(each))
      : undefined;
  const isAddressed =
    (hasEffect(profile, 'sends') && (hasEffect(profile, 'creates') || profile.verb === 'email')) ||
    hasEffect(profile, 'grants') ||
    profile.limits.length > 0;
  const extras = [
    hasEffect(profile, 'creates') && !hasEffect(profile, 'pays') ? optional('name', 'title') : undefined,
    hasEffect(profile, 'creates') && !hasEffect(profile, 'pays') && lacks('text')
      ? findMainContentParameter(profile)
      : undefined,
    isAddressed &&
    listRequiredReferences(profile).every(({ record }) => record === profile.record || hasEffect(profile, 'grants'))
      ? listParametersWithRole(profile, 'recipient').find(({ path }) => !/\b(cc|bcc)\b/i.test(path))
      : undefined,
    required.length === 0 && GENERIC_EDIT_VERBS.has(profile.verb) ? editedBy(profile) : undefined,
  ];
  return profile.parameters.filter((each) => required.includes(each) || extras.includes(each));
});
