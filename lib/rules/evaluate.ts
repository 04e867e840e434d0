import { Environment, type ParseResult } from '@marcbachmann/cel-js';
import { LRUCache } from 'lru-cache';
import { RE2JS } from 're2js';
import { createValueMatcher } from '../dataflow/decode';
import { getErrorMessage } from '../support/errors';
import { flattenText, type Json } from '../support/json';
import { addMetering, MAX_CONDITION_COST, measureValue } from './meter';

/** A condition that could not be worked out is neither true nor false. `failure` then says why. */
export type ConditionResult = { holds: boolean; failure?: undefined } | { holds?: undefined; failure: string };

export const CEL_OPTIONS = {
  homogeneousAggregateLiterals: false,
  enableOptionalTypes: true,
  limits: { maxAstNodes: 10_000, maxDepth: 200 },
};

const TOO_COSTLY_MESSAGE = 'it takes more work than a condition may';
// Decoding and matching take this many times as long as a plain search.
const SLOW_SEARCH_COST = 20;
const CHARACTERS_PER_LOOP_UNIT = 100;

// Conditions are worked out one at a time, and never wait, so one counter serves them all.
let spent = 0;

function spend(units: number): void {
  spent += units;
  if (spent > MAX_CONDITION_COST) throw new Error(TOO_COSTLY_MESSAGE);
}

export const compiledPatterns = new LRUCache<string, RE2JS>({
  max: 200,
  memoMethod: (pattern) => RE2JS.compile(pattern),
});

const environment = new Environment({ ...CEL_OPTIONS, unlistedVariablesAreDyn: true })
  .registerFunction('hfRead(dyn): dyn', (value: unknown) => {
    spend(measureValue(value));
    return value;
  })
  .registerFunction('hfLoop(dyn, int): dyn', (items: object | null, bodyLength: bigint) => {
    const count = Array.isArray(items) ? items.length : Object.keys(items ?? {}).length;
    spend(count * (1 + Number(bodyLength) / CHARACTERS_PER_LOOP_UNIT));
    return items;
  })
  .registerFunction('hfMatches(string, string): bool', (text: string, pattern: string) => {
    const compiled = compiledPatterns.memo(pattern);
    spend(measureValue(text) * Math.max(SLOW_SEARCH_COST, compiled.programSize()));
    return compiled.test(text);
  })
  .registerFunction('hfJoin(list<string>, string): string', (parts: string[], separator: string) => {
    spend(parts.length * measureValue(separator));
    return parts.join(separator);
  })
  .registerFunction('mentions(dyn, string): bool', (value: Json, sought: string) => {
    const text = flattenText(value);
    spend(measureValue(text) * SLOW_SEARCH_COST);
    return /[\p{L}\p{N}]/u.test(sought) && createValueMatcher(text)(sought);
  });

const programs = new LRUCache<string, ParseResult>({
  max: 2000,
  memoMethod: (source) => environment.parse(addMetering(environment.parse(source).ast)),
});

/** The library's message without the excerpt of the source that it adds. */
export const describeCelError = (error: unknown): string =>
  error instanceof Error && 'summary' in error ? String(error.summary) : getErrorMessage(error);

/** Works out a condition within a fixed amount of work. It never throws. */
export function evaluateCondition(source: string, variables: object): ConditionResult {
  spent = 0;
  try {
    const value = programs.memo(source)(variables);
    // `||`, `&&` and the macros drop an error when another part decides the answer.
    if (spent > MAX_CONDITION_COST) return { failure: TOO_COSTLY_MESSAGE };
    return typeof value === 'boolean' ? { holds: value } : { failure: 'it gives a value that is not true or false' };
  } catch (error) {
    return { failure: describeCelError(error).replace('hfMatches', 'matches').replace('hfJoin', 'join') };
  }
}
