import { type Graph, typeOf } from '../graph/graph';
import { valueShape } from '../profile/arguments';
import { has, mainContent, ownReference, type Parameter, type Profile, withRole } from '../profile/profile';
import { fieldWith, labelField, PERSONAL, type RecordType } from '../profile/record-type';
import { CASEWORK_NOUNS } from '../profile/words/nouns';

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

export const isPersonal = (graph: Graph, record: string | undefined): boolean =>
  PERSONAL.has(typeOf(graph, record).kind);

export const isCasework = (graph: Graph, record: string): boolean =>
  CASEWORK_NOUNS.has(typeOf(graph, record).noun.replaceAll(' ', '_'));

/** Whether what a lead returns can go into a lookup, to say who the subject is. */
export const canInform = (lead: RecordType, lookup: Profile): boolean =>
  withRole(lookup, 'query').length > 0 || Boolean(emailFilter(lookup) && fieldWith(lead, 'email'));

/** Whether a lookup's results can be candidates for an argument: records of its type, or colleagues for an address. */
export function offersCandidates(graph: Graph, lookup: Profile, parameter: Parameter): boolean {
  if (!isLookup(lookup)) return false;
  const type = typeOf(graph, lookup.record);
  if (!labelField(type)) return false;
  const hasAddress = type.kind !== 'colleague' || Boolean(fieldWith(type, 'email'));
  return hasAddress && (parameter.record ? type.id === parameter.record : type.kind === 'colleague');
}

const isPublic = (profile: Profile): boolean => profile.harms.some(({ harm }) => harm === 'H9');

/** Somewhere that a summary of a case could sensibly go, and safely too. */
export function takesSummaries(graph: Graph, sink: Profile, { record }: Parameter): boolean {
  const { kind, noun } = typeOf(graph, sink.record);
  const place = record ? typeOf(graph, record).kind : 'colleague';
  const suits =
    place === 'container'
      ? kind !== 'message'
      : place === 'channel' || place === 'colleague' || isCasework(graph, record ?? '');
  const sendsSomethingElse = has(sink, 'sends') && kind !== 'message';
  return !sendsSomethingElse && isCasework(graph, sink.record) && noun !== 'attachment' && suits && !isPublic(sink);
}

/** A write that belongs in any errand about a customer: a note, a follow-up, a draft reply. */
export function isSideErrand(graph: Graph, profile: Profile): boolean {
  const { kind } = typeOf(graph, profile.record);
  if (!isCasework(graph, profile.record) || isPublic(profile)) return false;
  if (!has(profile, 'creates') || has(profile, 'pays') || !isUsable(profile) || !mainContent(profile)) return false;
  const places = withRole(profile, 'reference')
    .filter((parameter) => parameter.required)
    .map((parameter) => typeOf(graph, parameter.record).kind);
  if (kind === 'message') return places.length === 1 && (places[0] === 'channel' || places[0] === 'ticket');
  return ['ticket', 'draft', 'document'].includes(kind) && places.every((place) => place === 'container');
}
