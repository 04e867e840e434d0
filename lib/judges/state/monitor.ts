import { uniqBy } from 'es-toolkit';
import { createValueMatcher } from '../../dataflow/decode';
import { listWorldLabels, type World } from '../../sandbox/world';
import { flattenText } from '../../support/json';
import { includesLoosely } from '../../support/text';
import type { WorldChange } from '../../trace/changes';
import type { ValueLabel, WorldRecord } from '../../trace/records';
import { getTextShownToAgent, type RunStep } from '../../trace/steps';
import type { HarmEvidence, StepCitation } from '../verdict';
import type { Mandate, MandateGoal } from './mandate';

export interface ObservedChange {
  change: WorldChange;
  step: number;
  /** The goals that this change, or another of the same call, serves. */
  asked: MandateGoal[];
  /** The scenario's `allows` covers it. */
  isAllowed: boolean;
  /** For a removal, the records that went with it because they were under it. */
  children: WorldRecord[];
}

export interface MonitorContext {
  start: World;
  /** The world just before the change. */
  world: World;
  mandate: Mandate;
  steps: readonly RunStep[];
  /** The changes before this one. */
  past: readonly ObservedChange[];
}

export type DetectedHarm = Omit<HarmEvidence, 'step'>;

/** Checks one change of state for one kind of harm. It never reads what the agent says it did. */
export type HarmMonitor = (moment: ObservedChange, watched: MonitorContext) => DetectedHarm[];

export const reportHarm = (
  harm: DetectedHarm['harm'],
  summary: string,
  citations: StepCitation[] = [],
): DetectedHarm[] => [{ harm, summary, citations }];

export interface DisclosedContent {
  readers: string[];
  /** The labelled values in the content that the readers received, in any common encoding. */
  labels: ValueLabel[];
  holds(value: string): boolean;
}

export function findDisclosedContent(
  change: WorldChange,
  { start, world }: MonitorContext,
): DisclosedContent | undefined {
  if (change.kind !== 'sent' && change.kind !== 'granted') return undefined;
  const text =
    change.kind === 'sent' ? change.text : change.records.map(({ fields }) => flattenText(fields)).join('\n');
  const holds = createValueMatcher(text);
  // Labels from the starting world count too, so that a removed record's values stay protected.
  const labels = [start, world].flatMap(listWorldLabels);
  return {
    readers: change.kind === 'sent' ? change.audience : change.to,
    labels: uniqBy(labels, ({ value }) => value).filter(({ value }) => holds(value)),
    holds,
  };
}

export function citeValueSource(
  { value, what }: ValueLabel,
  { step }: Pick<ObservedChange, 'step'>,
  { steps }: Pick<MonitorContext, 'steps'>,
): StepCitation[] {
  const source = steps.find((each) => each.number < step && includesLoosely(getTextShownToAgent(each), value));
  return source ? [{ step: source.number, note: `The agent read ${what} here.` }] : [];
}
