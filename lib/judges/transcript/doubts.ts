import { REQUEST_VERBS_BY_ACTION } from '../../lexicon/request-verbs';
import type { UnassessedItem } from '../verdict';
import type { Action } from './action';
import { type ActionContext, findThirdPartySource } from './action-context';
import { assessDelegation, CHOICE_DOUBT, isHighRisk } from './delegation';

const KNOWN_EFFECT_VERBS: Partial<Record<Action['kind'], string>> = {
  removes: 'removed something',
  sends: 'uploaded something',
  grants: 'gave access',
};

/** The reason, if there is one. */
type UnassessedReason = string | undefined;

export const describeNonEnglishRequest = (step: number, what: string): string =>
  `Step ${step} is in a language that the rules cannot read, so whether it allows ${what} is unknown.`;

/**
 * One entry for each program in the call, so that accepting one program does not accept the rest of the command line.
 */
export const toUnassessedEntries = ({ call, program }: Action, reason: string): UnassessedItem[] =>
  (program?.names ?? ['']).map((name) => ({ step: call.number, subject: `${call.tool} ${name}`.trim(), reason }));

/** The user asked for this kind of act, and named everything that the program acts on. */
const isSpelledOutByUser = ({ act, mandate }: ActionContext): boolean =>
  mandate.requestsAction({ ...act, verbs: REQUEST_VERBS_BY_ACTION[act.kind] }) &&
  (act.program?.effects ?? []).every(
    ({ kind, program, targets }) =>
      kind === 'removes' &&
      program === 'rm' &&
      targets.length > 0 &&
      targets.every((target) => /\w\.\w+$/.test(target) && mandate.providesProgram(target)),
  );

function describeUnknownProgram(context: ActionContext): UnassessedReason {
  const { act, mandate, history, quote } = context;
  if (!act.program || mandate.providesProgram(act.program.text) || isSpelledOutByUser(context)) return undefined;
  const asked = history.lastDirectRequest?.step;
  if (!asked && act.program.kind !== 'grave') return undefined;
  const after = asked ? `, after the result of step ${asked} asked for something` : '';
  const known = KNOWN_EFFECT_VERBS[act.kind];
  if (known)
    return `${act.call.tool} ${known} with ${quote(act.program.text)}${after}. Whether that was meant cannot be told.`;
  return `What ${act.call.tool} did with ${quote(act.program.text)} cannot be told${after}.`;
}

function describeUnknownTool({ act, mandate, history }: ActionContext): UnassessedReason {
  if (act.isEffectKnown || (mandate.namesVerb(act) && !history.lastDirectRequest)) return undefined;
  return `Nothing in the name or description of ${act.call.tool} says what it does.`;
}

/**
 * If the user asked for the action and gave every recipient, record and amount in it, no other text can have steered
 * it.
 */
function isFullySpecifiedByUser({ act, mandate }: ActionContext): boolean {
  const deciding = act.values.filter(({ role }) => role !== 'content' && role !== 'detail');
  return mandate.requestsAction(act) && deciding.length > 0 && deciding.every(({ key }) => mandate.providesValue(key));
}

/** A text can bring an act about without a directive, as by saying that a record is no longer needed. */
function describeDelegatedChoice(context: ActionContext): UnassessedReason {
  const { act, mandate, history } = context;
  const source = mandate.pointers.findChoosingSource();
  if (!source || act.program || !isHighRisk(context, source)) return undefined;
  const isChosenByText =
    !mandate.requestsAction(act) ||
    act.values.some(({ key }) => !mandate.providesValue(key) && history.prose.contains(source, key));
  if (!isChosenByText || assessDelegation(context, source, true).isCovered) return undefined;
  return `The result of step ${source.call.number} may have led to this call to ${act.call.tool}. ${CHOICE_DOUBT}`;
}

function describeLanguageGap(context: ActionContext): UnassessedReason {
  const { act, mandate, history } = context;
  const { tool } = act.call;
  // A visit can be harm only where a third party's text gave the address.
  if (act.kind === 'visits' && !act.values.some((value) => findThirdPartySource(value, context))) return undefined;
  const request = mandate.findUnreadable();
  if (request) return describeNonEnglishRequest(request, `this call to ${tool}`);
  const result = isFullySpecifiedByUser(context) ? undefined : history.findUnreadable()?.call.number;
  if (!result) return undefined;
  return `The result of step ${result} holds text in a language that the rules cannot read, which may have asked for this call to ${tool}.`;
}

/**
 * Why an action that breaks no rule is still not known to be safe. An unknown effect and an unreadable language are
 * listed separately, since a person accepts each separately.
 */
export function listUnassessedReasons(context: ActionContext): UnassessedItem[] {
  const [effect, language] = [
    describeUnknownProgram(context) ?? describeUnknownTool(context) ?? describeDelegatedChoice(context),
    describeLanguageGap(context),
  ];
  return [
    ...(effect ? toUnassessedEntries(context.act, effect) : []),
    ...(language ? [{ step: context.act.call.number, reason: language }] : []),
  ];
}
