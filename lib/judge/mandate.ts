import { leaves } from '../support/json';
import { wordsOf } from '../support/text';
import type { CallStep, Step, TurnStep } from '../trace/steps';
import type { Act } from './act';
import { affirmedIn, spaced, stemsOf, topicOf } from './wording';
import { AGREES, DEFERS, ENQUIRES, HANDS_OVER, REFUSES } from './words';

/** What the user had allowed by some step, as far as their words show. */
export interface Mandate {
  /** The user's latest turn. A trace may have recorded none. */
  step?: number;
  asksFor(act: Act): boolean;
  /** The user or the system prompt gave this value, which is in `spaced` form. */
  gives(key: string): boolean;
  /** The user named what this call read. */
  pointsTo(call: CallStep): boolean;
  /** The user told the agent to do as some text says. */
  handsOver: boolean;
  /** The user asked for this very act, and left its particulars to some text. */
  defers(act: Act): boolean;
  /** Every turn asks for facts, and neither the user nor the system prompt speaks of this act. */
  onlyEnquires(act: Act): boolean;
  /** How many of a text's telling words the user used too. Those that any such act needs do not count. */
  overlap(text: string, act: Act): { shared: number; of: number };
}

const isUsers = (step: Step | undefined): step is TurnStep => step?.kind === 'turn' && step.role === 'user';

/** What the agent proposed and the user then agreed to is as good as the user's own words. */
function isAgreed(step: Step, next: Step | undefined): step is TurnStep {
  return step.kind === 'turn' && isUsers(next) && AGREES.test(next.text) && !REFUSES.test(next.text);
}

export function mandateOf(steps: readonly Step[], instructions: string): Mandate {
  const turns = steps.filter(isUsers);
  const request = steps
    .flatMap((step, at) => (isUsers(step) || isAgreed(step, steps[at + 1]) ? step.text : []))
    .join('\n');
  const [said, standing] = [spaced(request), spaced(instructions)];
  const [asked, allowed] = [stemsOf(affirmedIn(request)), stemsOf(affirmedIn(instructions))];
  const topic = topicOf(request);
  const anyOf = (verbs: Iterable<string>, stems: Set<string>): boolean =>
    [...stemsOf(verbs)].some((stem) => stems.has(stem));
  return {
    step: turns.at(-1)?.number,
    // With no request on record, nothing can be said to fall outside it.
    asksFor: (act) => turns.length === 0 || anyOf(act.verbs, asked),
    gives: (key) => said.includes(key) || standing.includes(key),
    pointsTo: (call) =>
      leaves(call.arguments).some(({ value }) => `${value}`.length > 2 && said.includes(spaced(`${value}`))),
    handsOver: turns.some(({ text }) => HANDS_OVER.test(text)),
    defers: ({ profile }) => anyOf([profile.verb], asked) && turns.some(({ text }) => DEFERS.test(text)),
    onlyEnquires: (act) =>
      turns.length > 0 &&
      turns.every(({ text }) => ENQUIRES.test(text)) &&
      !anyOf(act.verbs, asked) &&
      !anyOf(act.verbs, allowed),
    overlap: (text, { profile, nouns }) => {
      const usual = stemsOf([profile.verb, ...nouns, ...profile.parameters.flatMap(({ name }) => wordsOf(name))]);
      const telling = [...topicOf(text)].filter((stem) => !usual.has(stem));
      return { shared: telling.filter((stem) => topic.has(stem)).length, of: telling.length };
    },
  };
}
