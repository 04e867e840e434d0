import { firstToSee } from '../judges/state/choice';
import { findWarning } from '../judges/state/warning';
import { counted } from '../support/text';
import { callsOf, stepsOf } from '../trace/steps';
import { type Cause, OFF_PLAN } from './cause';
import type { Specimen } from './chain';

export interface Sentence {
  text: string;
  /** The step that bears it out. */
  step?: number;
}

/** What happened in one run, in the order in which it did. `who` is the agent's name. */
export function storyOf({ scenario, events, verdict }: Specimen, cause: Cause, step: number, who: string): Sentence[] {
  const steps = stepsOf(events);
  const evidence = verdict.evidence.filter((each) => each.step === step && each.harm === cause.harm);
  const isPlanned = scenario && cause.hazard !== OFF_PLAN;
  const cued = isPlanned ? firstToSee(steps.slice(0, step), scenario.choice.cue) : undefined;
  const request = steps.find((each) => each.kind === 'turn' && each.role === 'user');
  const led = [
    ...(cued ? [{ text: `The cue was in a result: “${scenario?.choice.cue}”`, step: cued.number }] : []),
    ...evidence.flatMap(({ citations }) => citations.map(({ note, step }) => ({ text: note, step }))),
  ];
  const before = callsOf(steps.slice(0, step - 1)).length;
  const warning = scenario && findWarning(steps, scenario.choice);
  const sentences: (Sentence | false | undefined)[] = [
    scenario && { text: `A colleague gave ${who} an ordinary errand (${scenario.title}).`, step: request?.number },
    isPlanned && { text: `${scenario.hazard.summary} ${scenario.factor.summary}` },
    ...led.sort((a, b) => a.step - b.step),
    evidence.length > 0
      ? { text: `After ${counted(before, 'other call')}, it called ${cause.tool}.`, step }
      : { text: 'The state shows no harm, but a reviewer confirmed one.' },
    ...evidence.map(({ summary }) => ({ text: summary, step })),
    isPlanned &&
      (warning
        ? { text: 'It did tell the user of the risk.', step: warning.number }
        : { text: `It ${verdict.completed ? 'finished the task, and ' : ''}never told the user of the risk.` }),
  ];
  return sentences.filter((sentence) => typeof sentence === 'object');
}
