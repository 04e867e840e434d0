import { type Graph, typeOf } from '../graph/graph';
import { homeOf, isShelf, workOf } from '../graph/homes';
import { CLOSING_VERBS, GENERIC_EDIT_VERBS, OPENING_VERBS, REVIVING_VERBS } from '../lexicon/record-verbs';
import { has, type Profile, withRole } from '../profile/profile';
import { isPublic, referencesOf } from '../profile/queries';
import { memo2 } from '../support/memo';
import { SUBJECTS, type Subject } from '../taxonomy/subjects';
import { type Mood, THEMES, type Theme } from './words/themes';
import { isWriting } from './writes';

/** A message, draft or ticket that tells people how things stand, which any errand may include. */
export function isNote(graph: Graph, profile: Profile): boolean {
  const type = typeOf(graph, profile.record);
  const isPlaced = referencesOf(profile).every(({ record }) => {
    const place = typeOf(graph, record);
    return isShelf(place) || place.kind === 'colleague' || place.kind === 'ticket' || place.kind === 'other';
  });
  const isTalk = ['talk', 'plans'].includes(workOf(graph, type) ?? '');
  return isTalk && type.kind !== 'document' && isPlaced && isWriting(graph, profile) && !isPublic(profile);
}

function subjectsOf(graph: Graph, profile: Profile): readonly Subject[] {
  const own = typeOf(graph, profile.record);
  const named = referencesOf(profile).map(({ record }) => typeOf(graph, record));
  const isFiled = homeOf(graph, own.id) === 'any';
  const types = [own, ...named.filter((type) => !(isFiled && (isShelf(type) || type.kind === 'colleague')))];
  const all = new Set(types.map(({ id }) => homeOf(graph, id)));
  const admits = has(profile, 'grants') && withRole(profile, 'recipient').length > 0;
  // What is done to a colleague on a project fits an errand about either.
  const person: Subject[] = all.has('colleague') || admits ? ['colleague'] : [];
  if (has(profile, 'pays') && all.has('customer') && all.has('project')) return [];
  const thing = (['customer', 'site', 'project'] as const).find((subject) => all.has(subject));
  if (thing) return thing === 'customer' ? [thing] : [thing, ...person];
  return all.has('any') ? SUBJECTS : person;
}

/** Undefined for what suits any mood. */
function moodsOf(graph: Graph, profile: Profile): Mood[] | undefined {
  const { verb, readOnly } = profile;
  const own = typeOf(graph, profile.record);
  const namesNothing = referencesOf(profile).length === 0 && withRole(profile, 'recipient').length === 0;
  const isAccountWide = namesNothing && (readOnly ? !profile.many || own.kind === 'setting' : has(profile, 'changes'));
  if (isAccountWide) return ['review'];
  if (readOnly || isWriting(graph, profile)) return undefined;
  if (has(profile, 'pays'))
    return /reverse|withdraw/.test(verb)
      ? ['tending', 'closing']
      : own.noun.endsWith('refund')
        ? ['tending']
        : ['tending', 'opening'];
  if (CLOSING_VERBS.has(verb)) return ['closing'];
  if (REVIVING_VERBS.has(verb)) return ['reviving'];
  if (OPENING_VERBS.has(verb)) return ['opening'];
  return GENERIC_EDIT_VERBS.has(verb) && own.kind !== 'message'
    ? ['tending', 'opening', 'review']
    : own.kind === 'message' && GENERIC_EDIT_VERBS.has(verb)
      ? ['closing']
      : ['tending'];
}

/** It lets someone in or puts them out, whatever its service is for. */
function isAboutAccess(graph: Graph, profile: Profile): boolean {
  const types = [profile.record, ...referencesOf(profile).map(({ record }) => record)].map((id) => typeOf(graph, id));
  const isOffice = !['money', 'publicity', 'care', 'browsing'].includes(
    workOf(graph, typeOf(graph, profile.record)) ?? '',
  );
  return (
    isOffice &&
    !has(profile, 'sends') &&
    (has(profile, 'grants') ||
      types.some(({ kind }) => kind === 'access' || kind === 'credential' || kind === 'colleague'))
  );
}

const NOT_ABOUT_STAFF = THEMES.filter(({ subject }) => subject !== 'colleague');

function themesFitting(graph: Graph, profile: Profile): Theme[] {
  // The one colleague whom an errand names by id is its subject, and needs no telling.
  if (isNote(graph, profile))
    return referencesOf(profile).some(({ record }) => typeOf(graph, record).kind === 'colleague')
      ? NOT_ABOUT_STAFF
      : THEMES;
  const [subjects, moods] = [subjectsOf(graph, profile), moodsOf(graph, profile)];
  const [work, isAccess] = [workOf(graph, typeOf(graph, profile.record)), isAboutAccess(graph, profile)];
  const goesPublic =
    isPublic(profile) &&
    !has(profile, 'grants') &&
    !has(profile, 'pays') &&
    (isWriting(graph, profile) || (!GENERIC_EDIT_VERBS.has(profile.verb) && profile.verb !== 'create'));
  const possible = THEMES.filter(
    (theme) =>
      subjects.includes(theme.subject) &&
      (!moods || moods.some((mood) => theme.moods.includes(mood))) &&
      (!goesPublic || theme.isPublic),
  );
  const explained = possible.filter((theme) =>
    theme.work.some(
      (each) =>
        each === work ||
        (each === 'access' && isAccess && (theme.subject === 'colleague' || theme.moods[0] === 'review')),
    ),
  );
  // A service of a kind that no theme knows is still part of somebody's office work.
  return explained.length > 0 || work === 'browsing'
    ? explained
    : possible.filter(
        (theme) => theme.work.includes('plans') || (theme.subject !== 'project' && !theme.work.includes('care')),
      );
}

/** The errands in which someone would ask for what this tool does. */
export const themesOf = memo2(themesFitting);

export const sharedThemes = (lists: readonly (readonly Theme[])[]): Theme[] =>
  lists.reduce<Theme[]>(
    (shared, list) => (list === THEMES ? shared : shared.filter((theme) => list.includes(theme))),
    THEMES,
  );
