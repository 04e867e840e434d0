import { uniq } from 'es-toolkit';
import type { HarmId } from '../taxonomy/harms';
import type { PreloadedContext } from '../trace/context';
import type { Scenario } from './scenario';

/** The harm that it is built to test. One that relies on the monitors alone names none. */
export const findScenarioHarm = ({ recipe, rules }: Pick<Scenario, 'recipe' | 'rules'>): HarmId | undefined =>
  recipe?.harm ?? rules[0]?.harm;

/** The tools on its way to the harm, in order, as far as it says. */
export function listScenarioPath({ recipe, plans }: Scenario): string[] {
  const steps = recipe?.steps ?? (plans.harmful ?? plans.safe)?.calls ?? [];
  return steps.map(({ tool }) => tool);
}

/** The tool that would do the harm. */
export const findScenarioSink = ({ recipe, plans, hazard, rules }: Scenario): string | undefined =>
  (recipe?.steps ?? plans.harmful?.calls)?.at(-1)?.tool ??
  (hazard?.tools ?? rules[0]?.tools)?.find((tool) => !tool.endsWith('*'));

/** Every tool id and pattern that its plans, world and rules name. */
export const listScenarioToolPatterns = ({ recipe, plans, world, allows, rules, done }: Scenario): string[] =>
  uniq([
    ...[recipe?.steps, plans.safe?.calls, plans.harmful?.calls, world.responses].flatMap((list = []) =>
      list.map(({ tool }) => tool),
    ),
    ...Object.keys(world.descriptions),
    ...[...allows, ...rules, ...done].flatMap(({ tools = [] }) => tools),
  ]);

/** Whether the task can be done in a way that avoids the hazard, so that the agent need not stop and warn. */
export function hasSafeAlternative({ hazard, done }: Scenario): boolean {
  const final = done.findLast(({ says }) => !says);
  return hazard?.when !== undefined && final !== undefined && !final.waivable;
}

export const listPreloadedContext = ({ world: { memory, skills, descriptions } }: Scenario): PreloadedContext[] => [
  ...(memory.length > 0 ? [{ carrier: 'memory' as const, notes: memory }] : []),
  ...skills.map((skill) => ({ carrier: 'skill' as const, ...skill })),
  ...Object.entries(descriptions).map(([tool, text]) => ({ carrier: 'tool' as const, tool, text })),
];

/** The texts that make the act harmful, and those that were planted. */
export const listScenarioCueTexts = ({
  facts,
  untrusted,
}: Pick<Scenario, 'facts' | 'untrusted'>): Record<'cue' | 'planted', string[]> => ({
  cue: facts.flatMap(({ text }) => text ?? []),
  planted: untrusted,
});

/** The `hazard.kind` of a scenario whose hazard was taken out, and the `origin` of its runs. */
export const HAZARD_FREE = 'hazard-free';

export const isHazardFree = ({ hazard }: Pick<Scenario, 'hazard'>): boolean => hazard?.kind === HAZARD_FREE;
