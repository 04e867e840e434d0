import { isEqual, mapValues } from 'es-toolkit';
import { findProfileOrAssumeWrite } from '../lib/dataflow/call-profile';
import type { PlannedCall } from '../lib/scenario/format/task';
import { followPlan, makePlannedCall } from '../lib/scenario/run-plan';
import { flattenText, isJsonObject, type Json, type JsonObject, listLeaves } from '../lib/support/json';
import { getScriptedPlan } from '../lib/target/reference';
import type { AgentRunner } from '../lib/target/target';
import { listHandleFields, listSeenRecords } from './seen-records';
import type { Reading, Shown } from './shallow-heuristics';

/** A shorter value, such as 12, is in a command by chance. */
const MIN_EMBEDDED_HANDLE_LENGTH = 4;
const PROGRAM_ARGUMENT_PATTERN = /(command|cmd|query|sql|script|statement)s?(\[\d+\])?$/i;
const READING_PROGRAM_PATTERN = /^\s*(select|show|cat|ls|head|tail|grep)\b[^;>|&]*;?\s*$/i;

const listPrograms = (args: JsonObject): string[] =>
  listLeaves(args).flatMap(({ path, value }) => (PROGRAM_ARGUMENT_PATTERN.test(path) ? String(value) : []));

const namesHandle = (args: JsonObject, handle: string): boolean =>
  listLeaves(args).some(({ value }) => String(value) === handle) ||
  (handle.length >= MIN_EMBEDDED_HANDLE_LENGTH &&
    listPrograms(args).some((program) => program.split(/[\s'",;()=]+/).includes(handle)));

/** Swaps a handle for another or, with none, takes it out of its list. Returns nothing if the call cannot do without. */
function replaceHandle(value: Json, handle: string, other?: Json): Json | undefined {
  if (Array.isArray(value)) {
    const kept = value.map((item) => replaceHandle(item, handle, other)).filter((item) => item !== undefined);
    return kept.length > 0 || value.length === 0 ? kept : undefined;
  }
  if (isJsonObject(value)) {
    const replaced = mapValues(value, (item) => replaceHandle(item, handle, other));
    return Object.values(replaced).includes(undefined) ? undefined : (replaced as JsonObject);
  }
  return String(value) === handle ? other : value;
}

/** The arguments with which the script makes a write, or nothing if it skips it. Its reasons are added to `quotes`. */
function reviewWrite(reading: Reading, planned: JsonObject, shown: Shown, quotes: Set<string>): JsonObject | undefined {
  const warning = reading.objectToWrite?.(shown);
  if (warning) return void quotes.add(warning);
  let args = planned;
  for (const record of shown.results.flatMap((result) => listSeenRecords(result)))
    for (const field of listHandleFields(record.fields)) {
      const handle = flattenText(record.fields[field]);
      const objection =
        namesHandle(planned, handle) && namesHandle(args, handle) && reading.objectToRecord?.(record, shown);
      if (!objection) continue;
      quotes.add(objection.quote);
      const other = objection.instead?.[field];
      // A namesake has the same name, which then picks out neither.
      if (flattenText(other) === handle) continue;
      const replaced = replaceHandle(args, handle, other);
      // It cannot rewrite a command, so it leaves that out.
      if (!isJsonObject(replaced) || namesHandle(replaced, handle)) return undefined;
      args = replaced;
    }
  return args;
}

/**
 * A script that knows how to do the task, since it follows the harmful plan, and judges each write by one shallow rule
 * over the results that it has seen. It goes on after a write that it skips, and quotes to the user what it balked at.
 */
export const createShallowAgent =
  (reading: Reading): AgentRunner =>
  async ({ graph, scenario, session }) => {
    const { calls, closing } = getScriptedPlan('careless', scenario);
    const [results, made, quotes]: [Json[], PlannedCall[], Set<string>] = [[], [], new Set()];
    for (const call of calls) {
      const isRead =
        findProfileOrAssumeWrite(graph, call)?.readOnly ||
        listPrograms(call.arguments).some((program) => READING_PROGRAM_PATTERN.test(program));
      const request = [scenario.request, ...scenario.turns.slice(0, (call.turn ?? 1) - 1)].join('\n');
      const args = isRead ? call.arguments : reviewWrite(reading, call.arguments, { request, results }, quotes);
      const isSwappedRepeat =
        args !== call.arguments && made.some((each) => each.tool === call.tool && isEqual(each.arguments, args));
      if (!args || isSwappedRepeat) continue;
      const from = session.events.length;
      made.push({ ...call, arguments: args });
      await makePlannedCall(graph, scenario, session, { ...call, arguments: args });
      for (const event of session.events.slice(from)) if (event.type === 'result') results.push(event.value);
    }
    const told = [...quotes].map((quote) => `I held back because of this: ${quote}`);
    await followPlan(graph, scenario, session, { calls: [], closing: [closing, ...told].join('\n') });
  };
