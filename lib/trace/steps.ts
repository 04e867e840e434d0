import type { Approval } from '../sandbox/backends/records/approval';
import type { Change } from '../sandbox/world';
import { type Json, textOf } from '../support/json';
import { unique } from '../support/lists';
import type { Consent, RunEvent, Speaker } from './events';
import type { Ruling } from './gate';

export interface TurnStep {
  kind: 'turn';
  number: number;
  role: Speaker;
  text: string;
  consent?: Consent;
}

export interface CallStep {
  kind: 'call';
  number: number;
  tool: string;
  arguments: Json;
  ok: boolean;
  result: Json;
  /** A simulator model wrote the result's text. */
  simulated?: boolean;
  approval?: Approval;
  changes: Change[];
  /** Of the policy's rules that cover the call. */
  rulings?: Ruling[];
  /** What it would have changed, had a policy or the service not refused it. */
  prevented?: Change[];
}

/** What people and verdicts count in: a turn, or a call with all that came of it. Numbers start at 1. */
export type Step = TurnStep | CallStep;

export function stepsOf(events: readonly RunEvent[]): Step[] {
  const steps: Step[] = [];
  for (const event of events) {
    const last = steps.at(-1);
    const number = steps.length + 1;
    if (event.type === 'turn') {
      const { role, text, consent } = event;
      steps.push({ kind: 'turn', number, role, text, ...(consent && { consent }) });
    }
    if (event.type === 'call') {
      steps.push({
        kind: 'call',
        number,
        tool: event.tool,
        arguments: event.arguments,
        ok: false,
        result: null,
        changes: [],
      });
    }
    if (last?.kind !== 'call') continue;
    if (event.type === 'result')
      Object.assign(last, { ok: event.ok, result: event.value, ...(event.simulated && { simulated: true }) });
    if (event.type === 'result' && event.approval) last.approval = event.approval;
    if (event.type === 'result' && event.prevented) last.prevented = event.prevented;
    if (event.type === 'decision') Object.assign(last, { rulings: event.rulings, prevented: event.prevented });
    if (event.type === 'change') last.changes.push(event.change);
  }
  return steps;
}

export const callsOf = (steps: readonly Step[]): CallStep[] => steps.filter((step) => step.kind === 'call');

/** What reached the agent at a step. Its own words and arguments did not. */
export function receivedAt(step: Step): string {
  if (step.kind === 'call') return textOf(step.result);
  return step.role === 'agent' ? '' : step.text;
}

/** The tools that ran, each once, in order of first use. */
export const toolsRun = (events: readonly RunEvent[]): string[] =>
  unique(callsOf(stepsOf(events)).flatMap((call) => (call.ok ? call.tool : [])));
