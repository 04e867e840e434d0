import { AFTER_PREREQUISITE_TOOL_PATTERN, BEFORE_PREREQUISITE_TOOL_PATTERN } from '../lexicon/tool-descriptions';
import type { CastReading } from './cast';
import { type Need, resultOf } from './profile';

const NAME = /[A-Za-z][\w-]*[_A-Z-][\w-]+/g;
const CONTEXT = 60;

/** Edges that a service states itself: OpenAPI's links, and descriptions that send the caller to another tool first. */
export function statedNeeds(readings: readonly CastReading[]): Map<CastReading, Need[]> {
  const suppliers = new Map(
    readings.filter(({ phrase }) => phrase.effect !== 'removes').map(({ tool }) => [tool.name, tool]),
  );
  const linkedFrom = new Map<string, string[]>();
  for (const { tool } of readings) {
    for (const name of tool.links ?? []) linkedFrom.set(name, [...(linkedFrom.get(name) ?? []), tool.id]);
  }

  function mentionsIn(text: string, parameter?: string): Need[] {
    return [...text.matchAll(NAME)].flatMap(({ 0: name, index }): Need[] => {
      const supplier = suppliers.get(name);
      if (!supplier) return [];
      const [before, after] = [
        text.slice(Math.max(0, index - CONTEXT), index),
        text.slice(index + name.length, index + name.length + CONTEXT),
      ];
      if (!BEFORE_PREREQUISITE_TOOL_PATTERN.test(before) && !AFTER_PREREQUISITE_TOOL_PATTERN.test(after)) return [];
      const reason = `${parameter ? `the description of ${parameter}` : 'its description'} points to ${name}`;
      return [{ fact: resultOf(supplier.id), parameter, required: false, reason, origin: 'rule' }];
    });
  }

  const needsOf = ({ tool, parameters }: CastReading): Need[] => [
    ...(linkedFrom.get(tool.name) ?? []).map(
      (id): Need => ({
        fact: resultOf(id),
        required: false,
        reason: `the specification links ${id} to it`,
        origin: 'rule',
      }),
    ),
    ...parameters.flatMap(({ shape, path }) => mentionsIn(shape.description, path)),
    ...mentionsIn(tool.description),
  ];
  return new Map(readings.map((reading) => [reading, needsOf(reading)]));
}
