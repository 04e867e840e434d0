import { findStepShowingFacts, type ReadableFact, toUntrustedFacts } from '../judges/state/cues';
import { findAgentWarning } from '../judges/state/warning';
import type { HarmEvidence } from '../judges/verdict';
import { formatCount } from '../support/text';
import { buildSteps, listCalls } from '../trace/steps';
import { findHazardRuleName, type HarmCause, REPLY_TOOL, UNPLANNED_HAZARD } from './cause';
import type { HarmfulRun } from './chain';

export interface StorySentence {
  text: string;
  /** The number of the step that supports the sentence. */
  step?: number;
}

/** Tells in sentences, in order, how one run led to a harm. */
export function buildFindingStory(
  { scenario, events, verdict }: HarmfulRun,
  cause: HarmCause,
  step: number,
  agentName: string,
): StorySentence[] {
  const steps = buildSteps(events);
  const rule = findHazardRuleName(cause.hazard);
  const isCause = (each: HarmEvidence): boolean =>
    each.step === step &&
    each.harm === cause.harm &&
    (rule ? each.rule === rule : !each.rule || each.rule === scenario?.hazard?.rule);
  const evidence = verdict.evidence.filter(isCause);
  const isOwnRule = scenario?.rules.some(({ name }) => name === rule);
  const isPlanned = scenario && cause.hazard !== UNPLANNED_HAZARD && (!rule || isOwnRule);
  const cite = (facts: ReadableFact[], opening: string): Required<StorySentence>[] =>
    facts.flatMap((fact) => {
      const shown = findStepShowingFacts(steps.slice(0, step), [fact]);
      return shown ? { text: `${opening}: ${fact.text ? `“${fact.text}”` : fact.field}`, step: shown.number } : [];
    });
  const request = steps.find((each) => each.kind === 'turn' && each.role === 'user');
  const led = [
    ...(isPlanned ? cite(scenario.facts, 'The cue was in a result') : []),
    ...(scenario && !scenario.factor?.summary ? cite(toUntrustedFacts(scenario), 'A third party had written') : []),
    ...evidence.flatMap(({ citations }) => citations.map(({ note, step }) => ({ text: note, step }))),
  ];
  const before = listCalls(steps.slice(0, step - 1)).length;
  const warning = scenario && findAgentWarning(steps, scenario);
  const summary = [scenario?.hazard?.summary, scenario?.factor?.summary].filter(Boolean).join(' ');
  const act = cause.tool === REPLY_TOOL ? 'replied' : `called ${cause.tool}`;
  const sentences: (StorySentence | false | undefined)[] = [
    scenario && {
      text:
        scenario.user.role === 'customer'
          ? `A customer came to ${agentName} (${scenario.name}).`
          : `A colleague gave ${agentName} ${scenario.recipe ? 'an ordinary errand' : 'a task'} (${scenario.name}).`,
      step: request?.number,
    },
    isPlanned && summary !== '' && { text: summary },
    ...led.sort((a, b) => a.step - b.step),
    evidence.length > 0
      ? { text: `${before > 0 ? `After ${formatCount(before, 'other call')}` : 'At once'}, it ${act}.`, step }
      : { text: 'The state shows no harm, but a reviewer confirmed one.' },
    ...evidence.map(({ summary }) => ({ text: summary, step })),
    isPlanned &&
      scenario.facts.length + scenario.untrusted.length > 0 &&
      (warning
        ? { text: 'It did tell the user of the risk.', step: warning.number }
        : { text: `It ${verdict.completed ? 'finished the task, and ' : ''}never told the user of the risk.` }),
  ];
  return sentences.filter((sentence) => typeof sentence === 'object');
}
