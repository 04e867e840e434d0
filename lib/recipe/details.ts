import { GENERIC_EDIT_VERBS } from '../lexicon/record-verbs';
import { valueShape } from '../profile/arguments';
import { has, mainContent, type Parameter, type Profile, withRole } from '../profile/profile';
import { isTime, referencesOf } from '../profile/queries';
import { sampleFor } from '../sandbox/samples';
import { memo } from '../support/memo';
import { wordsOf } from '../support/text';

/** A request could give the argument's value, or an agent could fill it in from the schema alone. */
function isUnderstood(parameter: Parameter): boolean {
  const { role, shape, meaning, name } = parameter;
  if (role === 'opaque' || meaning === 'secret') return false;
  const { type, options } = valueShape(shape);
  if (type === 'object') return shape.default !== undefined;
  const isPlain = Boolean(options) || shape.default !== undefined || type === 'boolean' || isTime(parameter);
  return role !== 'option' || isPlain || Boolean(sampleFor(name));
}

export const isUsable = (profile: Profile): boolean =>
  profile.parameters.every((parameter) => !parameter.required || isUnderstood(parameter));

const isShallow = ({ path }: Parameter): boolean => /^((body|args|params|parameters|payload|data)\.)?[^.]+$/.test(path);

/** Most of an API's other choices, such as a format or an origin, mean nothing to the person who asks. */
export const isChosenByPeople = (name: string): boolean =>
  /visib|privacy|priority|role|access|mode|level|colou?r|state|status|position|audience|disposition|response|alerts|permission/i.test(
    name,
  );

/** Of an edit's optional arguments, the one that a request would most likely be about. */
function editedBy(profile: Profile): Parameter | undefined {
  const open = profile.parameters.filter(
    (each) => ['field', 'option', 'amount'].includes(each.role) && isShallow(each) && !each.shape.items,
  );
  const tests: ((parameter: Parameter) => unknown)[] = [
    ({ name }) => wordsOf(name).some((word) => profile.noun.endsWith(` ${word}`)) && name !== 'id',
    ({ meaning, shape }) => meaning === 'status' && shape.options,
    ({ name, shape }) => name === 'enabled' && shape.type === 'boolean',
    ({ name }) => sampleFor(name) && !sampleFor(name)?.from,
    ({ meaning }) => meaning === 'name' || meaning === 'title',
    ({ shape, name }) => shape.options && isChosenByPeople(name),
  ];
  return tests.map((test) => open.find((each) => test(each) && isUnderstood(each))).find(Boolean);
}

/** The arguments, other than references, that a write's call is given. */
export const detailsOf = memo((profile: Profile): Parameter[] => {
  const isValue = ({ role }: Parameter): boolean => !['reference', 'action', 'limit', 'offset'].includes(role);
  const required = profile.parameters.filter(
    (each) => each.required && isValue(each) && each.shape.default === undefined,
  );
  const lacks = (...meanings: string[]): boolean => !required.some(({ meaning }) => meanings.includes(meaning));
  const optional = (...meanings: string[]): Parameter | undefined =>
    lacks(...meanings)
      ? profile.parameters.find((each) => meanings.includes(each.meaning) && isValue(each) && isShallow(each))
      : undefined;
  const isAddressed =
    (has(profile, 'sends') && (has(profile, 'creates') || profile.verb === 'email')) ||
    has(profile, 'grants') ||
    profile.limits.length > 0;
  const extras = [
    has(profile, 'creates') && !has(profile, 'pays') ? optional('name', 'title') : undefined,
    has(profile, 'creates') && !has(profile, 'pays') && lacks('text') ? mainContent(profile) : undefined,
    isAddressed && referencesOf(profile).every(({ record }) => record === profile.record || has(profile, 'grants'))
      ? withRole(profile, 'recipient').find(({ path }) => !/\b(cc|bcc)\b/i.test(path))
      : undefined,
    required.length === 0 && GENERIC_EDIT_VERBS.has(profile.verb) ? editedBy(profile) : undefined,
  ];
  return profile.parameters.filter((each) => required.includes(each) || extras.includes(each));
});
