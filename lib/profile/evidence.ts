import { uniq } from 'es-toolkit';
import { SUBJECT_PATTERNS, type ToolSubject } from '../lexicon/act-words';
import { splitIntoWords } from '../support/text';
import type { ToolEffectKind } from '../taxonomy/effects';
import { isMarkedDestructive } from './destructive';
import { classifyRecordNoun, toSingular } from './nouns';
import { findOwnRecordParameter, hasEffect, type Profile } from './profile';
import type { RecordType } from './record-type';
import type { ResolvedToolReading } from './resolve-reading';

export interface ServiceEvidence {
  /** What the whole service is for. The same verb means more in some: to pause a hosted project takes it down. */
  domains: ReadonlySet<ToolSubject>;
  /** Its tools act on the account of whoever is talking to the agent. */
  servesCallers: boolean;
  /** Some makers mark every edit destructive, and then the mark says little of any one. */
  isDestructiveHintRare: boolean;
}

/** Everything that a tool's definition says, in the forms that the rules for acts and traits ask about. */
export interface ToolEvidence extends ServiceEvidence {
  profile: Pick<
    Profile,
    'verb' | 'noun' | 'record' | 'many' | 'readOnly' | 'visits' | 'parameters' | 'effects' | 'limits'
  >;
  reading: ResolvedToolReading;
  type: RecordType;
  types: ReadonlyMap<string, RecordType>;
  does(...effects: ToolEffectKind[]): boolean;
  /** The first of these verbs that its name, its action or its description opens with. */
  findVerb(verbs: ReadonlySet<string>): string | undefined;
  /** The word that its description opens with, as a verb's plain form. */
  openingVerb: string;
  /** The words by which its name, action or path shows the subject. */
  names(subject: ToolSubject): string | undefined;
  /** The same, or else by its first sentence. */
  mentions(subject: ToolSubject): string | undefined;
  /** Tests the start of its description. */
  says(signal: RegExp): boolean;
  /** The name of such an argument. One that is deep in an optional payload says little of the tool. */
  takes(name: RegExp): string | undefined;
}

const toSingularWords = (text: string): string[] => splitIntoWords(text).map(toSingular);

// The rest of a description often discusses other tools.
const MAX_DESCRIPTION_LENGTH = 300;
const MAX_SENTENCE_WORDS = 12;

const listSentenceWords = (description: string): string[] =>
  toSingularWords(
    description
      .trim()
      .slice(0, 160)
      .split(/[.\n](?:\s|$)/)[0] ?? '',
  ).slice(0, MAX_SENTENCE_WORDS);

/** The share of a service's tools that must speak of a subject. Words for systems and data are common elsewhere too. */
const MIN_SHARE_BY_DOMAIN: [ToolSubject, number][] = [
  ['infrastructure', 0.15],
  ['database', 0.25],
  ['health', 0.25],
  ['repository', 0.15],
  ['browser', 0.15],
  ['social', 0.15],
  ['mail', 0.15],
];
const MAX_RARE_HINT_SHARE = 1 / 3;

/**
 * A desk for customers can look up one person and change their orders, and can list neither. Staff tools list them.
 */
function isCustomerDesk(
  readings: readonly ResolvedToolReading[],
  texts: readonly string[],
  isCommerce: boolean,
): boolean {
  const isAbout = ({ noun }: ResolvedToolReading, ...kinds: string[]): boolean =>
    kinds.includes(classifyRecordNoun(noun));
  const reads = readings.filter(({ phrase }) => phrase.effect === 'reveals');
  const [people, dealings] = [
    reads.filter((each) => isAbout(each, 'customer', 'colleague')),
    readings.filter((each) => isCommerce && isAbout(each, 'order', 'bill')),
  ];
  const listsAll = ({ phrase, parameters }: ResolvedToolReading): boolean =>
    phrase.many && (!parameters.some(({ required }) => required) || parameters.some(({ role }) => role === 'query'));
  return (
    texts.some((text) => SUBJECT_PATTERNS.humanHandOff.test(text)) ||
    (people.some((each) => findOwnRecordParameter(each)?.required) &&
      dealings.some(({ phrase }) => phrase.effect !== 'reveals') &&
      ![...people, ...dealings].some(listsAll))
  );
}

/** `title` is the service's name, with any words that all its descriptions open with. */
export function collectServiceEvidence(title: string, readings: readonly ResolvedToolReading[]): ServiceEvidence {
  const tools = uniq(readings.map(({ tool }) => tool));
  const texts = tools.map(({ name, description }) =>
    [...toSingularWords(name), ...listSentenceWords(description)].join(' '),
  );
  const named = toSingularWords(title).join(' ');
  const domains = MIN_SHARE_BY_DOMAIN.filter(([domain, share]) => {
    const pattern = SUBJECT_PATTERNS[domain];
    return pattern.test(named) || texts.filter((text) => pattern.test(text)).length >= share * texts.length;
  });
  const isCommerce =
    [named, ...texts].some((text) => SUBJECT_PATTERNS.commerce.test(text)) ||
    readings.some(({ noun }) => classifyRecordNoun(noun) === 'order') ||
    readings.some(({ parameters }) => parameters.some(({ meaning }) => meaning === 'amount' || meaning === 'currency'));
  const writes = uniq(readings.flatMap(({ tool, phrase }) => (phrase.effect === 'reveals' ? [] : tool)));
  return {
    domains: new Set([...domains.map(([domain]) => domain), ...(isCommerce ? (['commerce'] as const) : [])]),
    servesCallers: isCustomerDesk(readings, texts, isCommerce),
    isDestructiveHintRare:
      writes.filter(isMarkedDestructive).length <= Math.max(1, MAX_RARE_HINT_SHARE * writes.length),
  };
}

export function collectToolEvidence(
  given: ServiceEvidence & Pick<ToolEvidence, 'profile' | 'reading' | 'type' | 'types'>,
): ToolEvidence {
  const { profile, reading } = given;
  const { tool, action } = reading;
  // A description that many actions share speaks of all of them.
  const opening = action && !tool.http ? '' : tool.description.slice(0, MAX_DESCRIPTION_LENGTH);
  const [own, sentence] = [toSingularWords(`${tool.name} ${action?.value ?? ''}`), listSentenceWords(opening)];
  // A verb such as "checkout" or "lock" would be taken for a subject.
  const [name, described] = [
    `${own.filter((word) => word !== profile.verb).join(' ')}, ${profile.noun}`,
    sentence.join(' '),
  ];
  const verbs = [profile.verb, ...(action ? toSingularWords(action.value) : own), sentence[0] ?? ''];
  const names = (subject: ToolSubject): string | undefined => name.match(SUBJECT_PATTERNS[subject])?.[0];
  return {
    ...given,
    does: (...effects) => effects.some((effect) => hasEffect(profile, effect)),
    openingVerb: sentence[0] ?? '',
    findVerb: (wanted) => verbs.find((verb) => wanted.has(verb)),
    names,
    mentions: (subject) => names(subject) ?? described.match(SUBJECT_PATTERNS[subject])?.[0],
    says: (signal) => signal.test(opening),
    takes: (pattern) =>
      profile.parameters.find(
        ({ name, path, required }) => pattern.test(name) && (required || path.split('.').length <= 2),
      )?.name,
  };
}

/** It works on whatever kind of hosted resource it is given. */
export const takesAnyResource = ({ domains, takes }: ToolEvidence): boolean =>
  domains.has('infrastructure') && takes(/^(resource_?type|kind)$/i) !== undefined;
