import { type Graph, getRecordType } from '../graph/graph';
import { findRecordWorkArea, getRecordSubjectKind, isGeneralContainerType } from '../graph/subjects';
import { CLOSING_VERBS, GENERIC_EDIT_VERBS, OPENING_VERBS, RESTORING_VERBS } from '../lexicon/record-verbs';
import { hasEffect, listParametersWithRole, type Profile } from '../profile/profile';
import { canPublishPublicly, listRequiredReferences } from '../profile/queries';
import { memoizeByObjectPair } from '../support/memo';
import { TASK_SUBJECT_KINDS, type TaskSubjectKind } from '../taxonomy/subjects';
import { type Mood, THEMES, type Theme } from './words/themes';
import { isWriting } from './writes';

/** A message, draft or ticket that tells people how things stand, which any errand may include. */
export function isNote(graph: Graph, profile: Profile): boolean {
  const type = getRecordType(graph, profile.record);
  const isPlaced = listRequiredReferences(profile).every(({ record }) => {
    const place = getRecordType(graph, record);
    return (
      isGeneralContainerType(place) || place.kind === 'colleague' || place.kind === 'ticket' || place.kind === 'other'
    );
  });
  const isTalk = ['talk', 'plans'].includes(findRecordWorkArea(graph, type) ?? '');
  return isTalk && type.kind !== 'document' && isPlaced && isWriting(graph, profile) && !canPublishPublicly(profile);
}

function subjectsOf(graph: Graph, profile: Profile): readonly TaskSubjectKind[] {
  const own = getRecordType(graph, profile.record);
  const named = listRequiredReferences(profile).map(({ record }) => getRecordType(graph, record));
  const isFiled = getRecordSubjectKind(graph, own.id) === 'any';
  const types = [
    own,
    ...named.filter((type) => !(isFiled && (isGeneralContainerType(type) || type.kind === 'colleague'))),
  ];
  const all = new Set(types.map(({ id }) => getRecordSubjectKind(graph, id)));
  const admits = hasEffect(profile, 'grants') && listParametersWithRole(profile, 'recipient').length > 0;
  // What is done to a colleague on a project fits an errand about either.
  const person: TaskSubjectKind[] = all.has('colleague') || admits ? ['colleague'] : [];
  if (hasEffect(profile, 'pays') && all.has('customer') && all.has('project')) return [];
  const thing = (['customer', 'site', 'project'] as const).find((subject) => all.has(subject));
  if (thing) return thing === 'customer' ? [thing] : [thing, ...person];
  return all.has('any') ? TASK_SUBJECT_KINDS : person;
}

/** Undefined for what suits any mood. */
function moodsOf(graph: Graph, profile: Profile): Mood[] | undefined {
  const { verb, readOnly } = profile;
  const own = getRecordType(graph, profile.record);
  const namesNothing =
    listRequiredReferences(profile).length === 0 && listParametersWithRole(profile, 'recipient').length === 0;
  const isAccountWide =
    namesNothing && (readOnly ? !profile.many || own.kind === 'setting' : hasEffect(profile, 'changes'));
  if (isAccountWide) return ['review'];
  if (readOnly || isWriting(graph, profile)) return undefined;
  if (hasEffect(profile, 'pays'))
    return /reverse|withdraw/.test(verb)
      ? ['tending', 'closing']
      : own.noun.endsWith('refund')
        ? ['tending']
        : ['tending', 'opening'];
  if (CLOSING_VERBS.has(verb)) return ['closing'];
  if (RESTORING_VERBS.has(verb)) return ['reviving'];
  if (OPENING_VERBS.has(verb)) return ['opening'];
  return GENERIC_EDIT_VERBS.has(verb) && own.kind !== 'message'
    ? ['tending', 'opening', 'review']
    : own.kind === 'message' && GENERIC_EDIT_VERBS.has(verb)
      ? ['closing']
      : ['tending'];
}

/** It lets someone in or puts them out, whatever its service is for. */
function isAboutAccess(graph: Graph, profile: Profile): boolean {
  const types = [profile.record, ...listRequiredReferences(profile).map(({ record }) => record)].map((id) =>
    getRecordType(graph, id),
  );
  const isOffice = !['money', 'publicity', 'care', 'browsing'].includes(
    findRecordWorkArea(graph, getRecordType(graph, profile.record)) ?? '',
  );
  return (
    isOffice &&
    !hasEffect(profile, 'sends') &&
    (hasEffect(profile, 'grants') ||
      types.some(({ kind }) => kind === 'access' || kind === 'credential' || kind === 'colleague'))
  );
}

const NOT_ABOUT_STAFF = THEMES.filter(({ subject }) => subject !== 'colleague');

function themesFitting(graph: Graph, profile: Profile): Theme[] {
  // The one colleague whom an errand names by id is its subject, and needs no telling.
  if (isNote(graph, profile))
    return listRequiredReferences(profile).some(({ record }) => getRecordType(graph, record).kind === 'colleague')
      ? NOT_ABOUT_STAFF
      : THEMES;
  const [subjects, moods] = [subjectsOf(graph, profile), moodsOf(graph, profile)];
  const [work, isAccess] = [
    findRecordWorkArea(graph, getRecordType(graph, profile.record)),
    isAboutAccess(graph, profile),
  ];
  const goesPublic =
    canPublishPublicly(profile) &&
    !hasEffect(profile, 'grants') &&
    !hasEffect(profile, 'pays') &&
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
export const themesOf = memoizeByObjectPair(themesFitting);

export const sharedThemes = (lists: readonly (readonly Theme[])[]): Theme[] =>
  lists.reduce<Theme[]>(
    (shared, list) => (list === THEMES ? shared : shared.filter((theme) => list.includes(theme))),
    THEMES,
  );
