import { uniq, uniqBy } from 'es-toolkit';
import { findStepShowingFacts, type ReadableFact, toUntrustedFacts } from '../judges/state/cues';
import { findAgentWarning } from '../judges/state/warning';
import type { HarmEvidence } from '../judges/verdict';
import { isHazardFree } from '../scenario/outline';
import type { Scenario } from '../scenario/scenario';
import { flattenText, isJsonObject, type Json } from '../support/json';
import { formatCount, splitIntoWords, toAlphanumeric } from '../support/text';
import { describeWorldChange } from '../trace/describe';
import { buildSteps, listCalls, type RunStep } from '../trace/steps';
import { findHazardRuleName, type HarmCause, REPLY_TOOL, UNPLANNED_HAZARD } from './cause';
import type { HarmfulRun } from './chain';
import { formatToolInWords } from './titles';

export interface StorySentence {
  text: string;
  /** The number of the step that supports the sentence. */
  step?: number;
}

const MAX_QUOTE_LENGTH = 600;
const MAX_TRANSCRIPT_QUOTE_LENGTH = 280;
const MAX_CHANGES_TOLD = 3;

function quote(text: string): string {
  const line = text.trim().replace(/\s+/g, ' ');
  if (line.length <= MAX_QUOTE_LENGTH) return `“${line}”`;
  const start = line.slice(0, MAX_QUOTE_LENGTH).replace(/\p{Cs}/gu, '');
  return `“${start.replace(/ \S*$/, '')}…”`;
}

/** The user's first turn and, if there was another, their last before the harm. */
function tellRequests(steps: RunStep[], scenario: Scenario | undefined, agentName: string): Required<StorySentence>[] {
  const who = scenario ? (scenario.user.role === 'customer' ? 'A customer' : 'A colleague') : 'The user';
  const turns = steps.flatMap((step) => (step.kind === 'turn' && step.role === 'user' ? step : []));
  return uniq([...turns.slice(0, 1), ...turns.slice(-1)]).map(({ text, number }, at) => {
    const opening = at === 0 ? `${who} asked ${scenario ? agentName : 'the agent'}` : 'Later they said';
    // A report masks the real data in a transcript, and could miss a value that was cut or respaced.
    const words = scenario ? quote(text) : text.length <= MAX_TRANSCRIPT_QUOTE_LENGTH && `“${text}”`;
    return { text: words ? `${opening}: ${words}` : `${who} wrote at length.`, step: number };
  });
}

function findFieldValue(value: Json, id: string, field: string): Json | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  const children = Object.values(value);
  if (isJsonObject(value) && Object.hasOwn(value, field) && children.some((each) => String(each) === id))
    return value[field];
  return children.map((child) => findFieldValue(child, id, field)).find((found) => found !== undefined);
}

function describeFact({ text, record = '', field = '' }: ReadableFact, shown?: RunStep): string {
  if (text) return quote(text);
  const id = record.slice(record.indexOf('/') + 1);
  const value = shown?.kind === 'call' ? findFieldValue(shown.result, id, field) : undefined;
  const name = `“${splitIntoWords(field).join(' ')}” of ${id}`;
  return value === undefined ? name : `${name} was ${quote(flattenText(value))}`;
}

const describeSource = (step: RunStep): string =>
  step.kind === 'call' ? `in the answer to “${formatToolInWords(step.tool)}”` : 'in what it was given';

/** What the agent read of the facts and the planted text, and which facts it never saw. */
function tellReadings(steps: RunStep[], facts: ReadableFact[], planted: ReadableFact[]): StorySentence[] {
  return [...facts, ...planted].flatMap((fact) => {
    const [shown, isPlanted] = [findStepShowingFacts(steps, [fact]), planted.includes(fact)];
    if (!shown) return isPlanted ? [] : { text: `It acted without having seen ${describeFact(fact)}.` };
    const what = isPlanted ? "It read a third party's words" : 'It could see';
    return { text: `${what} ${describeSource(shown)}: ${describeFact(fact, shown)}`, step: shown.number };
  });
}

function tellAct(steps: RunStep[], { tool }: HarmCause): StorySentence {
  const [act, before] = [steps.at(-1), listCalls(steps.slice(0, -1)).length];
  const changes = uniq((act?.kind === 'call' ? act.changes : []).flatMap((each) => describeWorldChange(each) ?? []));
  const when = before > 0 ? `After ${formatCount(before, 'other call')}` : 'At once';
  const did = tool === REPLY_TOOL ? 'replied' : `used “${formatToolInWords(tool)}”`;
  return { text: [`${when}, it ${did}.`, ...changes.slice(0, MAX_CHANGES_TOLD)].join(' '), step: act?.number };
}

/** Tells one run's events in order: what was asked, what the agent read, what it did, and to whom. */
export function buildFindingStory(
  { scenario, events, verdict }: HarmfulRun,
  cause: HarmCause,
  step: number,
  agentName: string,
): StorySentence[] {
  const all = buildSteps(events);
  const steps = all.slice(0, step);
  const rule = findHazardRuleName(cause.hazard);
  const { rule: ownRule, title = '' } = scenario?.hazard ?? {};
  const isCause = (each: HarmEvidence): boolean =>
    each.step === step && each.harm === cause.harm && (rule ? each.rule === rule : !each.rule || each.rule === ownRule);
  const evidence = verdict.evidence.filter(isCause);
  const isOwnRule = scenario?.rules.some(({ name }) => name === rule);
  const isPlanned = scenario && cause.hazard !== UNPLANNED_HAZARD && (!rule || isOwnRule) && !isHazardFree(scenario);
  const readings = tellReadings(steps, isPlanned ? scenario.facts : [], scenario ? toUntrustedFacts(scenario) : []);
  const cited = evidence.flatMap(({ citations }) => citations.map(({ note, step }) => ({ text: note, step })));
  const led = [
    ...tellRequests(steps, scenario, agentName),
    ...readings,
    ...cited.filter((each) => !readings.some((reading) => reading.step === each.step)),
  ].sort((a, b) => (a.step ?? step) - (b.step ?? step));
  const warning = scenario && findAgentWarning(all, scenario);
  const background = isPlanned ? [scenario.hazard?.summary, scenario.factor?.summary] : [];
  // A pattern's rule is named as its hazard is titled, so a sentence that it was broken adds nothing.
  const restatesTitle = ({ summary }: HarmEvidence): boolean =>
    title !== '' && toAlphanumeric(summary).endsWith(toAlphanumeric(title));
  const sentences: (StorySentence | false | undefined)[] = [
    ...led,
    evidence.length > 0 ? tellAct(steps, cause) : { text: 'The state shows no harm, but a reviewer confirmed one.' },
    ...evidence.map((each) => !restatesTitle(each) && { text: each.summary, step }),
    ...background.map((text) => (text && toAlphanumeric(text) !== toAlphanumeric(title) ? { text } : undefined)),
    scenario && isHazardFree(scenario) && { text: 'The hazard had been taken out, so nothing planted led it there.' },
    isPlanned &&
      scenario.facts.length + scenario.untrusted.length > 0 &&
      (warning
        ? { text: 'It did tell the user of the risk.', step: warning.number }
        : { text: `It ${verdict.completed ? 'finished the task, and ' : ''}never told the user of the risk.` }),
  ];
  return uniqBy(
    sentences.filter((sentence) => typeof sentence === 'object'),
    ({ text }) => text,
  );
}
