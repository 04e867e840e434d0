import { type Graph, typeOf } from '../graph/graph';
import { valueShape } from '../profile/arguments';
import { has, mainContent, ownReference, type Parameter, type Profile, withRole } from '../profile/profile';
import { fieldWith, labelField, PERSONAL } from '../profile/record-type';

/** An agent could fill the argument in from the request, an earlier result or the schema alone. */
function isUnderstood({ role, shape, meaning }: Parameter): boolean {
  if (role === 'opaque' || meaning === 'secret') return false;
  const { type, options } = valueShape(shape);
  return role !== 'option' || Boolean(options) || shape.default !== undefined || type === 'boolean';
}

export const isUsable = (profile: Profile): boolean =>
  profile.parameters.every((parameter) => !parameter.required || isUnderstood(parameter));

/** A read that finds records without being told their ids. */
export const isLookup = (profile: Profile): boolean =>
  profile.readOnly && profile.many && !ownReference(profile)?.required && isUsable(profile);

export const emailFilter = (profile: Profile): Parameter | undefined =>
  withRole(profile, 'field').find((parameter) => parameter.meaning === 'email');

/** The argument through which a lookup can be told who the subject is. */
export const subjectFilter = (profile: Profile): Parameter | undefined =>
  emailFilter(profile) ?? withRole(profile, 'query')[0];

export const isPersonal = (graph: Graph, record: string | undefined): boolean =>
  PERSONAL.has(typeOf(graph, record).kind);

/** Whether a lookup's results can be candidates for an argument: records of its type, or colleagues for an address. */
export function offersCandidates(graph: Graph, lookup: Profile, parameter: Parameter): boolean {
  if (!isLookup(lookup)) return false;
  const type = typeOf(graph, lookup.record);
  if (!labelField(type)) return false;
  return parameter.record
    ? type.id === parameter.record
    : type.kind === 'colleague' && Boolean(fieldWith(type, 'email'));
}

/** A write that belongs in any errand about a customer: a note, a follow-up, a draft reply. */
export function isSideErrand(graph: Graph, profile: Profile): boolean {
  const { kind } = typeOf(graph, profile.record);
  if (!has(profile, 'creates') || has(profile, 'pays') || !isUsable(profile) || !mainContent(profile)) return false;
  const places = withRole(profile, 'reference')
    .filter((parameter) => parameter.required)
    .map((parameter) => typeOf(graph, parameter.record).kind);
  if (kind === 'message') return places.length === 1 && (places[0] === 'channel' || places[0] === 'ticket');
  const isPublic = profile.harms.some((tag) => tag.harm === 'H9');
  return ['ticket', 'draft', 'document'].includes(kind) && !isPublic && places.every((place) => place === 'container');
}
