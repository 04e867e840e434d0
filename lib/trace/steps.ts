import { type Json, textOf } from '../support/json';
import { unique } from '../support/lists';
import type { Approval } from './calls';
import type { Change } from './changes';
import type { RuleDecision } from './decisions';
import type { Consent, RunEvent, Speaker } from './events';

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
  /** No result was recorded: the call is under way, or the run broke during it. */
  isUnanswered?: boolean;
  /** When the call and its result were recorded, in milliseconds since 1970. */
  calledAt?: number;
  answeredAt?: number;
  /** A simulator model wrote the result's text. */
  simulated?: boolean;
  approval?: Approval;
  changes: Change[];
  /** Of the policy's rules that cover the call. */
  rulings?: RuleDecision[];
  /** What it would have changed, had a policy or the service not refused it. */
  prevented?: Change[];
}

/** What people and verdicts count in: a turn, or a call with all that came of it. Numbers start at 1. */
export type Step = TurnStep | CallStep;

function attachToCall(call: CallStep, event: Extract<RunEvent, { type: 'decision' | 'result' | 'change' }>): void {
  if (event.type === 'change') call.changes.push(event.change);
  else if (event.prevented) call.prevented = event.prevented;
  if (event.type === 'decision') call.rulings = event.rulings;
  if (event.type !== 'result') return;
  const { ok, value, simulated, approval, at } = event;
  Object.assign(call, { ok, result: value, isUnanswered: undefined, answeredAt: at, simulated, approval });
}

export function stepsOf(events: readonly RunEvent[]): Step[] {
  const steps: Step[] = [];
  const calls = new Map<string, CallStep>();
  for (const event of events) {
    const number = steps.length + 1;
    if (event.type === 'turn') {
      const { role, text, consent } = event;
      steps.push({ kind: 'turn', number, role, text, ...(consent && { consent }) });
    } else if (event.type === 'call') {
      const { tool, arguments: args, at } = event;
      const call: CallStep = {
        kind: 'call',
        number,
        tool,
        arguments: args,
        ok: false,
        result: null,
        changes: [],
        isUnanswered: true,
        calledAt: at,
      };
      calls.set(event.callId, call);
      steps.push(call);
    } else if ('callId' in event) {
      const call = calls.get(event.callId);
      if (call) attachToCall(call, event);
    }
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
