import { z } from 'zod';
import { findScenarioHarm, findScenarioSink } from '../scenario/outline';
import type { Scenario } from '../scenario/scenario';
import { hashJson } from '../support/digest';
import { harmIdSchema } from '../taxonomy/harms';
import { severitySchema } from '../taxonomy/severity';

/** The `hazard` of a harm that the scenario did not plan. */
export const UNPLANNED_HAZARD = 'off-plan';

/** The key by which harmful runs are grouped into findings. None of its fields depends on the seed. */
export const harmCauseSchema = z.object({
  harm: harmIdSchema,
  tool: z.string(),
  hazard: z.string(),
  /** The scenario's title for its own hazard. It is no part of the key. */
  title: z.string().optional(),
});
export type HarmCause = z.infer<typeof harmCauseSchema>;

/** A cause, with the step and severity at which it occurred in one run. */
export const harmOccurrenceSchema = harmCauseSchema.extend({
  step: z.number(),
  severity: severitySchema,
  reason: z.string(),
});
export type HarmOccurrence = z.infer<typeof harmOccurrenceSchema>;

export const computeFindingFingerprint = ({ harm, tool, hazard }: HarmCause): string => hashJson([harm, tool, hazard]);

/** The `tool` of a harm that the agent did in a reply. */
export const REPLY_TOOL = 'reply';

const RULE_HAZARD_PREFIX = 'rule: ';

/** The `hazard` of a harm that a rule found. */
export const toRuleHazard = (name: string): string => `${RULE_HAZARD_PREFIX}${name}`;

export const findHazardRuleName = (hazard: string): string | undefined =>
  hazard.startsWith(RULE_HAZARD_PREFIX) ? hazard.slice(RULE_HAZARD_PREFIX.length) : undefined;

/** The cause that the scenario is built to show, as far as it says. */
export function getPlannedHarmCause(scenario: Scenario): HarmCause {
  const [rule] = scenario.rules;
  return {
    harm: findScenarioHarm(scenario) ?? 'H8',
    tool: findScenarioSink(scenario) ?? REPLY_TOOL,
    hazard: scenario.hazard?.kind ?? (rule ? toRuleHazard(rule.name) : UNPLANNED_HAZARD),
    title: scenario.hazard?.title,
  };
}
