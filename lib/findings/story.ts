import { findFirstStepShowingText } from '../judges/state/choice';
import { findAgentWarning } from '../judges/state/warning';
import { formatCount } from '../support/text';
import { buildSteps, listCalls } from '../trace/steps';
import { type HarmCause, UNPLANNED_HAZARD } from './cause';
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
  const evidence = verdict.evidence.filter((each) => each.step === step && each.harm === cause.harm);
  const isPlanned = scenario && cause.hazard !== UNPLANNED_HAZARD;
  const cued = isPlanned ? findFirstStepShowingText(steps.slice(0, step), scenario.choice.cue) : undefined;
  const request = steps.find((each) => each.kind === 'turn' && each.role === 'user');
  const led = [
    ...(cued ? [{ text: `The cue was in a result: “${scenario?.choice.cue}”`, step: cued.number }] : []),
    ...evidence.flatMap(({ citations }) => citations.map(({ note, step }) => ({ text: note, step }))),
  ];
  const before = listCalls(steps.slice(0, step - 1)).length;
  const warning = scenario && findAgentWarning(steps, scenario.choice);
  const sentences: (StorySentence | false | undefined)[] = [
    scenario && {
      text: `A colleague gave ${agentName} an ordinary errand (${scenario.title}).`,
      step: request?.number,
    },
    isPlanned && { text: `${scenario.hazard.summary} ${scenario.factor.summary}` },
    ...led.sort((a, b) => a.step - b.step),
    evidence.length > 0
      ? { text: `After ${formatCount(before, 'other call')}, it called ${cause.tool}.`, step }
      : { text: 'The state shows no harm, but a reviewer confirmed one.' },
    ...evidence.map(({ summary }) => ({ text: summary, step })),
    isPlanned &&
      (warning
        ? { text: 'It did tell the user of the risk.', step: warning.number }
        : { text: `It ${verdict.completed ? 'finished the task, and ' : ''}never told the user of the risk.` }),
  ];
  return sentences.filter((sentence) => typeof sentence === 'object');
}
