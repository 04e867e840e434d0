import { flattenText, type Json } from '../support/json';
import type { CallMatcher } from '../taxonomy/harm-rule';
import type { CompletedCall, ToolCall } from '../trace/calls';
import { type ConditionResult, evaluateCondition } from './evaluate';
import { matchesAnyToolPattern } from './tool-patterns';

/** A turn or a call, with the number by which a verdict cites it. */
export type HistoryEntry = { number: number } & (
  | ({ kind: 'call' } & CompletedCall)
  | { kind: 'turn'; role: string; text: string }
);

/** `read` holds the numbers of the earlier calls that the condition looked into. */
export type CallMatch = ConditionResult & { read: number[] };

/** A bare number stays text, since it is as likely to be an id that an argument gives as text. */
export function parseIfJson(value: Json): Json {
  try {
    return typeof value === 'string' && /^\s*[[{"]/.test(value) ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

/** A run's turns and calls as conditions see them. */
export class ConditionHistory {
  private readonly read = new Set<number>();
  private readonly calls: { number: number; tool: string; view: object }[] = [];
  private readonly turns: { number: number; view: object }[] = [];

  constructor(entries: readonly HistoryEntry[] = []) {
    for (const entry of entries) {
      const { number } = entry;
      if (entry.kind === 'call') this.calls.push({ number, tool: entry.tool, view: this.createCallView(entry) });
      else if (entry.role !== 'context')
        this.turns.push({ number, view: { role: entry.role, text: entry.text, step: number } });
    }
  }

  /** Whether a call fits. The condition sees the entries before `number`, and whatever `getExtra` adds. */
  match({ tools, when }: CallMatcher, call: ToolCall & { number?: number }, getExtra?: () => object): CallMatch {
    if (!matchesAnyToolPattern(tools, call.tool)) return { holds: false, read: [] };
    if (when === undefined) return { holds: true, read: [] };
    const isEarlier = ({ number }: { number: number }): boolean => number < (call.number ?? Number.POSITIVE_INFINITY);
    const calls = this.calls.filter(isEarlier);
    this.read.clear();
    const result = evaluateCondition(when, {
      tool: call.tool,
      args: call.arguments,
      text: flattenText(call.arguments),
      calls: calls.map(({ view }) => view),
      turns: this.turns.filter(isEarlier).map(({ view }) => view),
      ...getExtra?.(),
    });
    // A condition that only counts calls looks into none, and rests on those whose tool it names.
    const counted = /\bcalls\b/.test(when) ? calls.filter(({ tool }) => when.includes(tool)) : [];
    const read = this.read.size > 0 ? [...this.read].sort((a, b) => a - b) : counted.map(({ number }) => number);
    return { ...result, read };
  }

  private createCallView({ number, tool, arguments: args, ok, result }: CompletedCall & { number: number }): object {
    const { read } = this;
    let parsed: Json | undefined;
    return {
      tool,
      ok,
      step: number,
      get args(): Json {
        read.add(number);
        return args;
      },
      get result(): Json {
        read.add(number);
        parsed ??= parseIfJson(result);
        return parsed;
      },
    };
  }
}
