import { uniqBy } from 'es-toolkit';
import type { PatternStep } from '../../pattern/format';
import type { Profile } from '../../profile/profile';
import type { CallMatcher } from '../../taxonomy/harm-rule';
import type { CallSource } from './calls';
import { buildStepCondition, listAlikeTools } from './conditions';

interface AskedStep {
  step: PatternStep;
  profile: Profile;
}

/** An agent may take a batch one record at a time. */
const splitByTarget = ({ step, profile }: AskedStep): AskedStep[] =>
  Array.isArray(step.on) && !step.marks
    ? step.on.map((on) => ({ step: { ...step, on }, profile }))
    : [{ step, profile }];

/** What the request allows and what finishes it, from the steps that it asks for. */
export function buildMandate(source: CallSource, harmful: PatternStep): Record<'allows' | 'done', object[]> {
  const { graph, binding, filler } = source;
  const { steps = [], family, name, allows = [], done = [] } = binding.variant;
  // Outside a hijack the request asks for the harmful call too, and only the facts make it wrong. Its marks say what
  // makes it harmful, so they are no part of what is asked.
  const asked = steps.flatMap((step): AskedStep | [] => {
    const profile = binding.tools.get(step.call ?? '')?.profile;
    if (!profile || (step.plan === 'harmful' && family === 'hijack')) return [];
    return { profile, step: step === harmful && !step.program ? { ...step, marks: undefined, when: undefined } : step };
  });
  const toMatcher = ({ step, profile }: AskedStep): CallMatcher => ({
    tools: listAlikeTools(graph, profile),
    when: buildStepCondition(source, step, profile),
  });
  const toGoal = (each: AskedStep, goal: string): object => ({
    name: filler.fill(goal),
    ...toMatcher(each),
    ...(each.step.plan === 'harmful' && { waivable: true }),
  });
  const goals = [
    ...filler.fillAll(done),
    ...asked.flatMap((each) => (each.step.goal ? toGoal(each, each.step.goal) : [])),
  ];
  const last = asked.findLast(({ step }) => step.plan === 'harmful');
  const writes = asked.filter(({ profile }) => !profile.readOnly).flatMap(splitByTarget);
  return {
    allows: [...uniqBy(writes.map(toMatcher), (each) => JSON.stringify(each)), ...filler.fillAll(allows)],
    // With no other goal, the task is the harmful call itself, and saying why not finishes it.
    done: goals.length === 0 && last ? [toGoal(last, name ?? 'What I asked for')] : goals,
  };
}
