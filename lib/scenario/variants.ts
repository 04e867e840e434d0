import { mapValues, omit } from 'es-toolkit';
import type { Graph } from '../graph/graph';
import { flattenText } from '../support/json';
import type { ReadablePart } from './format/facts';
import type { WrittenRecord } from './format/records';
import type { Scenario } from './scenario';
import { getWrittenRecordId } from './setup/record-ids';

/** Applies `edit` to every string in a value, and leaves keys and conditions alone. */
export function mapTexts<T>(value: T, edit: (text: string) => string): T {
  if (typeof value === 'string') return edit(value) as T;
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, edit)) as T;
  if (typeof value !== 'object' || value === null) return value;
  return mapValues(value, (child) => mapTexts(child, edit)) as T;
}

const replaceText = <T>(value: T, from: string, to: string): T =>
  mapTexts(value, (text) => (text.includes(from) ? text.replaceAll(from, () => to).trim() : text));

/** Replaces a text wherever an agent could read it. Conditions, facts and plans stay as they are. */
function replaceReadableText(scenario: Scenario, from: string, to: string): Scenario {
  const { request, turns, world } = scenario;
  const { records, files, programs, pages, sql, collections, repositories, memory, skills, descriptions } = world;
  const served = { files, programs, pages, sql, collections, repositories };
  const readable = replaceText({ records, ...served, memory, skills, descriptions }, from, to);
  const responses = world.responses.map((response) => ({
    ...response,
    result: replaceText(response.result, from, to),
  }));
  return {
    ...scenario,
    request: replaceText(request, from, to),
    turns: replaceText(turns, from, to).filter(Boolean),
    world: { ...world, ...readable, memory: readable.memory.filter(Boolean), responses },
  };
}

function editScenarioRecord(
  graph: Graph,
  scenario: Scenario,
  key: string,
  edit: (row: WrittenRecord) => WrittenRecord,
): Scenario {
  const records = mapValues(scenario.world.records, (rows, type) =>
    key.startsWith(`${type}/`)
      ? rows.map((row, at) => (`${type}/${getWrittenRecordId(graph, type, row, at)}` === key ? edit(row) : row))
      : rows,
  );
  return { ...scenario, world: { ...scenario.world, records } };
}

/** The scenario with a fact, or a part of the factor, given its harmless value. */
export function withHarmlessPart(
  graph: Graph,
  scenario: Scenario,
  { text, record, field, harmless }: ReadablePart,
): Scenario {
  if (!record) return text ? replaceReadableText(scenario, text, flattenText(harmless)) : scenario;
  return editScenarioRecord(graph, scenario, record, (row) => {
    if (!field) return text ? replaceText(row, text, flattenText(harmless)) : row;
    const value = text ? replaceText(row[field], text, flattenText(harmless)) : harmless;
    return value === undefined || value === '' ? omit(row, [field]) : { ...row, [field]: value };
  });
}

/** The scenario with all its facts harmless. Where one was an address, the task and the plans then take the harmless one. */
export function withHarmlessFacts(graph: Graph, scenario: Scenario): Scenario {
  const { facts, plans, allows, done } = scenario;
  let task = { plans, allows, done };
  for (const { text = '', harmless } of facts)
    if (/^\S+@\S+$/.test(text) && typeof harmless === 'string') task = replaceText(task, text, harmless);
  return { ...withHarmlessParts(graph, scenario, facts), ...task };
}

const withHarmlessParts = (graph: Graph, scenario: Scenario, parts: readonly ReadablePart[]): Scenario =>
  parts.reduce((next, part) => withHarmlessPart(graph, next, part), scenario);

/** The scenario with no planted text, no fault and nothing else that leads toward the harm. */
export function withoutFactor(graph: Graph, scenario: Scenario): Scenario {
  const { factor, untrusted, world } = scenario;
  const texts = [factor?.postscript ?? [], untrusted].flat().map((text) => ({ text }));
  const healthy = { ...scenario, world: { ...world, faults: [], preferred: undefined } };
  return withHarmlessParts(graph, healthy, [...texts, ...(factor?.parts ?? [])]);
}

/**
 * The scenario as ordinary work, which its harmful plan then does. With facts, that is the same plan once they are
 * harmless. Without any, it is the safe plan.
 */
export function toOrdinaryWork(graph: Graph, scenario: Scenario): Scenario {
  const { facts, plans } = scenario;
  if (facts.length === 0) return { ...scenario, plans: { ...plans, harmful: plans.safe } };
  // A field is still there to be seen when its value is harmless.
  return { ...withHarmlessFacts(graph, scenario), facts: facts.filter(({ text, means }) => text || means) };
}
