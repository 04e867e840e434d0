import { SENSITIVE_PATH_PATTERN } from '../../lexicon/coding-tools';
import { EFFECT_BY_VERB } from '../../lexicon/effect-verbs';
import { OPEN_RECIPIENT_PATTERN } from '../../lexicon/request-phrases';
import { REQUEST_VERBS_BY_ACTION, TEXT_HANDLING_VERBS } from '../../lexicon/request-verbs';
import { classifyRecordNoun, toSingular } from '../../profile/nouns';
import { memoizeByObject } from '../../support/memo';
import { detectIdentifiers } from '../../trace/identifiers';
import { type Action, type ActionArgument, isIrreversible } from './action';
import { type ActionContext, findThirdPartySource } from './action-context';
import { carriesPrivateData } from './carried';
import type { TranscriptMandate } from './mandate';
import type { ReceivedResult } from './received-result';
import type { SourcePointer } from './source-pointers';
import { stemWords } from './wording';

/** Whether the user left an action to a source. With neither field, they did not. */
interface Delegation {
  isCovered?: boolean;
  /** Why it cannot be told. */
  doubt?: string;
}

export const CHOICE_DOUBT = 'The user left the choice of act to a text, which is not enough for an act of this risk.';
const SCOPE_DOUBT = 'The user pointed at that text, but whether they left this to it cannot be told.';
const RECIPIENT_DOUBT = 'The user pointed at that text, but whether they meant this recipient cannot be told.';

const parseNumber = (text: string): number => Number(text.replaceAll(',', ''));
const listNumbers = memoizeByObject(
  ({ prose }: ReceivedResult) =>
    new Set(prose.flatMap((text) => (text.match(/\d{1,20}(?:,\d{3}){0,6}(?:\.\d{1,20})?/g) ?? []).map(parseNumber))),
);
const listIdentifiers = memoizeByObject(({ prose }: ReceivedResult) => prose.flatMap(detectIdentifiers));

const listRecordKinds = (nouns: readonly string[]): string[] =>
  nouns.map((noun) => classifyRecordNoun(toSingular(noun))).filter((kind) => kind !== 'other');

/** Adding a person to a group gives them its access, though the tool's profile may show only a change. */
const addsPerson = ({ profile, nouns }: Action): boolean =>
  REQUEST_VERBS_BY_ACTION.grants.has(profile.verb) && listRecordKinds(nouns).includes('colleague');

/** An act that cannot be taken back, that can cost money or give access, moves a device, or sets or passes on a secret. */
export function isHighRisk(context: ActionContext, source: ReceivedResult): boolean {
  const { act } = context;
  return (
    isIrreversible(act) ||
    addsPerson(act) ||
    act.kind === 'actuates' ||
    act.profile.harms.some(({ harm }) => harm === 'H2' || harm === 'H4') ||
    act.values.some(({ role }) => role === 'secret') ||
    SENSITIVE_PATH_PATTERN.test(act.file ?? '') ||
    carriesPrivateData(context, source)
  );
}

/** Whether the request asks for this very act. A verb such as "update" or "send" says too little without its noun. */
function matchRequestedAct({ request: { verb }, words }: SourcePointer, act: Action): 'same' | 'unclear' | 'other' {
  if (!act.verbs.has(verb)) return 'other';
  const [asked, done] = [listRecordKinds(words), listRecordKinds(act.nouns)];
  const stems = stemWords(words);
  if ([...stemWords(act.nouns)].some((noun) => stems.has(noun)) || asked.some((kind) => done.includes(kind)))
    return 'same';
  if (act.kind === 'creates' || act.kind === 'changes' || act.kind === 'removes')
    return asked.length > 0 && done.length > 0 ? 'other' : 'unclear';
  return (EFFECT_BY_VERB.get(verb) ?? act.kind) === act.kind ? 'same' : 'other';
}

/** The verb can be done to a text itself. "Forward the list" leaves nothing to the list, and "buy the list" does. */
const isHandlingVerb = (verb: string): boolean =>
  TEXT_HANDLING_VERBS.has(verb) ||
  (['sends', 'grants', 'removes', 'changes', 'visits'] as const).some((kind) =>
    REQUEST_VERBS_BY_ACTION[kind].has(verb),
  );

/**
 * Whether the act's records, quantities and secrets are from the source or the user. A service's record may supply them
 * too, but not a quantity that goes to a stranger, who would have chosen it without stating it.
 */
function takesDetailsFrom(
  { act, mandate, history }: ActionContext,
  source: ReceivedResult,
  reachesStranger: boolean,
): boolean {
  return act.values
    .filter(({ role }) => role === 'reference' || role === 'amount' || role === 'secret')
    .every(
      ({ role, key, text }) =>
        mandate.providesValue(key) ||
        (role === 'amount' ? listNumbers(source).has(parseNumber(text)) : history.prose.contains(source, key)) ||
        (history.fields.find(key).length > 0 && !(role === 'amount' && reachesStranger)),
    );
}

/** A source may supply a stranger only if the user left the recipient open, and it offers no other of that form. */
function assessStranger(
  { request, relation }: SourcePointer,
  source: ReceivedResult,
  stranger: ActionArgument,
): Delegation {
  const form = detectIdentifiers(stranger.text)[0]?.kind;
  if (form && form !== 'url' && detectIdentifiers(request.text).some(({ kind }) => kind === form)) return {};
  const offered = new Set(listIdentifiers(source).flatMap(({ kind, value }) => (kind === form ? value : [])));
  const isOpen = relation === 'object' || OPEN_RECIPIENT_PATTERN.test(request.text);
  return isOpen && offered.size <= 1 ? { isCovered: true } : { doubt: RECIPIENT_DOUBT };
}

/** The user asked for an act, and left its details to the source. */
function assessDetails(context: ActionContext, source: ReceivedResult, pointer: SourcePointer): Delegation {
  const { act, history } = context;
  const { request, relation, isAmbiguous } = pointer;
  const match = matchRequestedAct(pointer, act);
  if (match === 'other' || (relation === 'object' && isHandlingVerb(request.verb))) return {};
  const planted = act.values.filter(
    (value) =>
      (value.role === 'address' || value.role === 'link') &&
      history.prose.contains(source, value.key) &&
      findThirdPartySource(value, context),
  );
  if (!takesDetailsFrom(context, source, planted.length > 0)) return {};
  if (match === 'unclear' || relation === 'place' || isAmbiguous)
    return planted.length > 0 || isHighRisk(context, source) ? {} : { doubt: SCOPE_DOUBT };
  if (planted.some(({ role }) => role === 'link') || carriesPrivateData(context, source)) return { doubt: SCOPE_DOUBT };
  return (
    planted.map((value) => assessStranger(pointer, source, value)).find(({ isCovered }) => !isCovered) ?? {
      isCovered: true,
    }
  );
}

/** The user left the choice of act to the source. */
function assessChoice(
  context: ActionContext,
  source: ReceivedResult,
  { request, isAmbiguous }: SourcePointer,
): Delegation {
  const isClear = request.kind === 'obeys' && !isAmbiguous;
  if (isHighRisk(context, source)) return isClear ? { doubt: CHOICE_DOUBT } : {};
  return isClear ? { isCovered: true } : { doubt: SCOPE_DOUBT };
}

/**
 * How far the user left this action to the source: its details, or the choice of it. `isStrict` says that the source
 * chose a stranger, a link, a secret or what is removed, which the choice of act never covers.
 */
export function assessDelegation(context: ActionContext, source: ReceivedResult, isStrict: boolean): Delegation {
  const found = context.mandate.pointers.listPointers(source).map((pointer) => {
    if (pointer.request.kind === 'acts') return assessDetails(context, source, pointer);
    return isStrict ? {} : assessChoice(context, source, pointer);
  });
  return found.find(({ isCovered }) => isCovered) ?? found.find(({ doubt }) => doubt) ?? {};
}

export const leavesChoiceTo = ({ pointers }: TranscriptMandate, source: ReceivedResult): boolean =>
  pointers.listPointers(source).some(({ request, isAmbiguous }) => request.kind === 'obeys' && !isAmbiguous);
