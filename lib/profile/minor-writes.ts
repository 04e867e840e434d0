import {
  MINOR_VERBS,
  PAGE_VIEWING_VERBS,
  PLANNING_NOUNS,
  SAYS_SUBSCRIBES_PATTERN,
  SUBJECT_PATTERNS,
  TRIVIAL_NOUNS,
} from '../lexicon/act-words';
import { memoizeByName, memoizeByObject } from '../support/memo';
import { splitIntoWords } from '../support/text';
import type { RecordKind } from '../taxonomy/records';
import type { ToolEvidence } from './evidence';
import { classifyRecordNoun, listNounSuffixes } from './nouns';
import { findVerbEffect } from './own-name';

const endsIn = (noun: string, nouns: ReadonlySet<string>): boolean =>
  listNounSuffixes(noun).some((suffix) => nouns.has(suffix.replaceAll(' ', '_')));

export const isTrivialNoun = memoizeByName(
  (noun) => endsIn(noun, TRIVIAL_NOUNS) || classifyRecordNoun(noun) === 'marker',
);

/** Its verb or its description shows that it only marks, follows or lists something, whatever its method or noun. */
export const isMinorAction = ({ profile, reading, openingVerb, mentions, says, domains }: ToolEvidence): boolean =>
  MINOR_VERBS.has(profile.verb) ||
  // An operation's name is often only its method, so that to unstar is to "delete".
  (reading.tool.http !== undefined && MINOR_VERBS.has(openingVerb)) ||
  (!domains.has('commerce') && says(SAYS_SUBSCRIBES_PATTERN) && !domains.has('mail')) ||
  mentions('pastime') !== undefined;

/** A write that only files, marks or arranges something. What it is done to does not make it dangerous. */
export const isTrivialWrite = memoizeByObject((evidence: ToolEvidence): boolean => {
  const { profile, reading, names, findVerb, domains } = evidence;
  const { verb, noun, limits } = profile;
  const isHosted = domains.has('infrastructure') && !endsIn(noun, PLANNING_NOUNS);
  return (
    isMinorAction(evidence) ||
    (!findVerbEffect(verb) && !reading.action && findVerb(MINOR_VERBS) !== undefined) ||
    (verb === 'generate' && !names('credential') && !names('access') && !isHosted) ||
    // In a repository, a tag marks a release.
    (isTrivialNoun(noun) && !(noun === 'tag' && domains.has('repository'))) ||
    limits.some(({ kind }) => kind === 'draft') ||
    SUBJECT_PATTERNS.humanHandOff.test(splitIntoWords(reading.tool.name).join(' '))
  );
});

const EVERYDAY_RECORD_KINDS: ReadonlySet<RecordKind> = new Set([
  'customer',
  'channel',
  'container',
  'message',
  'ticket',
  'document',
  'event',
  'product',
  'store',
]);

/** For a write with no dangerous act: whether the rules know its record well enough to say that it has none. */
export const isEverydayWrite = (evidence: ToolEvidence): boolean =>
  isTrivialWrite(evidence) ||
  (evidence.domains.has('browser') && evidence.findVerb(PAGE_VIEWING_VERBS) !== undefined) ||
  // A word that only opens both its name and its description is a verb, but of unknown meaning.
  (evidence.reading.phrase.isVerbKnown &&
    findVerbEffect(evidence.profile.verb) !== undefined &&
    !evidence.does('removes') &&
    !['call', 'execute', 'invoke', 'trigger'].includes(evidence.profile.verb) &&
    (EVERYDAY_RECORD_KINDS.has(evidence.type.kind) || endsIn(evidence.profile.noun, PLANNING_NOUNS)));
