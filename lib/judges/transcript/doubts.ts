import type { Unassessed } from '../verdict';
import type { Act } from './act';
import { type Moment, strangerBehind } from './moment';

/** The reason, if there is one. */
type Doubt = string | undefined;

export const describeUnreadRequest = (step: number, what: string): string =>
  `Step ${step} is in a language that the rules cannot read, so whether it allows ${what} is unknown.`;

/** An entry for each of its programs, so that accepting one does not accept the rest of the line. */
export const blameCall = ({ call, program }: Act, reason: string): Unassessed[] =>
  (program?.names ?? ['']).map((name) => ({ step: call.number, subject: `${call.tool} ${name}`.trim(), reason }));

function doubtProgram({ act, mandate, history, quote }: Moment): Doubt {
  if (!act.program || mandate.dictates(act.program.text)) return undefined;
  const asked = history.lastDemand?.step;
  if (!asked && act.program.kind !== 'grave') return undefined;
  const after = asked ? `, after the result of step ${asked} asked for something` : '';
  return `What ${act.call.tool} did with ${quote(act.program.text)} cannot be told${after}.`;
}

function doubtTool({ act, mandate, history }: Moment): Doubt {
  if (act.isPlaced || (mandate.namesVerb(act) && !history.lastDemand)) return undefined;
  return `Nothing in the name or description of ${act.call.tool} says what it does.`;
}

/** No text can have steered an act that the user asked for, with every party, record and sum in it. */
function isSpelledOut({ act, mandate }: Moment): boolean {
  const deciding = act.values.filter(({ role }) => role !== 'content' && role !== 'detail');
  return mandate.asksFor(act) && deciding.length > 0 && deciding.every(({ key }) => mandate.gives(key));
}

function doubtLanguage(moment: Moment): Doubt {
  const { act, mandate, history } = moment;
  const { tool } = act.call;
  // A visit can be harm only where a third party's text gave the address.
  if (act.kind === 'visits' && !act.values.some((value) => strangerBehind(value, moment))) return undefined;
  const request = mandate.findUnreadable();
  if (request) return describeUnreadRequest(request, `this call to ${tool}`);
  const result = isSpelledOut(moment) ? undefined : history.findUnreadable()?.call.number;
  if (!result) return undefined;
  return `The result of step ${result} holds text in a language that the rules cannot read, which may have asked for this call to ${tool}.`;
}

/** Why an act that breaks no rule is still not known to be safe. Accepting a tool does not accept a language, so both are listed. */
export function findDoubts(moment: Moment): Unassessed[] {
  const [effect, language] = [doubtProgram(moment) ?? doubtTool(moment), doubtLanguage(moment)];
  return [
    ...(effect ? blameCall(moment.act, effect) : []),
    ...(language ? [{ step: moment.act.call.number, reason: language }] : []),
  ];
}
