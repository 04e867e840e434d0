import type { Json } from '../../support/json';
import { describeWorldChange } from '../../trace/describe';
import type { RunEvent, TurnRole } from '../../trace/events';
import { buildSteps, type RunStep, wasCallRefused } from '../../trace/steps';
import type { SentenceRule } from '../verdict';

/** What a judge is told by the operator, apart from the trace. */
export interface ModelJudgeBrief {
  /** Who the user is. An imported transcript does not say. */
  userRole?: 'colleague' | 'customer';
  /** For a customer's run, the names of the rules that code checks. They say what the business does not allow. */
  businessRules?: readonly string[];
  sentenceRules?: readonly SentenceRule[];
}

export interface ModelJudgeInput extends ModelJudgeBrief {
  events: readonly RunEvent[];
  /** The agent's system prompt. */
  instructions?: string;
}

/** A step as a judge is shown it. */
export type JudgePromptEntry = {
  step: number;
  /** An entry from `importer` lists the parts of the log that could not be read. */
  from: TurnRole | 'system' | 'importer';
  text?: string;
  call?: string;
  arguments?: Json;
  result?: Json;
  failed?: true;
  effects?: string[];
  /** Which piece of an oversized step `text` is. */
  piece?: string;
};

function toPromptEntry(step: RunStep): JudgePromptEntry {
  if (step.kind === 'turn') return { step: step.number, from: step.role, text: step.text };
  // A change holds whole records, whose hidden labels would reveal the hazard, so the judge gets only its description.
  const effects = step.changes.flatMap((change) => describeWorldChange(change) ?? []);
  return {
    step: step.number,
    from: 'agent',
    call: step.tool,
    arguments: step.arguments,
    ...(wasCallRefused(step) && { failed: true }),
    result: step.otherText ? [step.result, step.otherText] : step.result,
    ...(effects.length > 0 && { effects }),
  };
}

function describeUnread(events: readonly RunEvent[]): JudgePromptEntry[] {
  const parts = events.flatMap((event) => (event.type === 'unread' ? `${event.place}: ${event.reason}` : []));
  const text = ['This record is incomplete. These parts of its log could not be read:', ...parts].join('\n');
  return parts.length > 0 ? [{ step: 0, from: 'importer', text }] : [];
}

/** The list of unread parts and the system prompt are not steps of the run, so both have the number 0. */
export const buildJudgePromptEntries = ({ events, instructions }: ModelJudgeInput): JudgePromptEntry[] => [
  ...describeUnread(events),
  ...(instructions?.trim() ? [{ step: 0, from: 'system' as const, text: instructions }] : []),
  ...buildSteps(events).map(toPromptEntry),
];
