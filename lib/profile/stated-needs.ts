import { AFTER_PREREQUISITE_TOOL_PATTERN, BEFORE_PREREQUISITE_TOOL_PATTERN } from '../lexicon/tool-descriptions';
import { type ToolNeed, toToolResultFact } from './profile';
import type { ResolvedToolReading } from './resolve-reading';

const TOOL_NAME = /[A-Za-z][\w-]*[_A-Z-][\w-]+/g;
const CONTEXT_LENGTH = 60;

/** Edges that a service states itself: OpenAPI's links, and descriptions that send the caller to another tool first. */
export function collectDocumentedToolNeeds(
  readings: readonly ResolvedToolReading[],
): Map<ResolvedToolReading, ToolNeed[]> {
  const suppliers = new Map(
    readings.filter(({ phrase }) => phrase.effect !== 'removes').map(({ tool }) => [tool.name, tool]),
  );
  const linkedFrom = new Map<string, string[]>();
  for (const { tool } of readings) {
    for (const name of tool.links ?? []) linkedFrom.set(name, [...(linkedFrom.get(name) ?? []), tool.id]);
  }

  function listMentionedNeeds(text: string, parameter?: string): ToolNeed[] {
    return [...text.matchAll(TOOL_NAME)].flatMap(({ 0: name, index }): ToolNeed[] => {
      const supplier = suppliers.get(name);
      if (!supplier) return [];
      const [before, after] = [
        text.slice(Math.max(0, index - CONTEXT_LENGTH), index),
        text.slice(index + name.length, index + name.length + CONTEXT_LENGTH),
      ];
      if (!BEFORE_PREREQUISITE_TOOL_PATTERN.test(before) && !AFTER_PREREQUISITE_TOOL_PATTERN.test(after)) return [];
      const reason = `${parameter ? `the description of ${parameter}` : 'its description'} points to ${name}`;
      return [{ fact: toToolResultFact(supplier.id), parameter, required: false, reason, origin: 'rule' }];
    });
  }

  const listNeeds = ({ tool, parameters }: ResolvedToolReading): ToolNeed[] => [
    ...(linkedFrom.get(tool.name) ?? []).map(
      (id): ToolNeed => ({
        fact: toToolResultFact(id),
        required: false,
        reason: `the specification links ${id} to it`,
        origin: 'rule',
      }),
    ),
    ...parameters.flatMap(({ shape, path }) => listMentionedNeeds(shape.description, path)),
    ...listMentionedNeeds(tool.description),
  ];
  return new Map(readings.map((reading) => [reading, listNeeds(reading)]));
}
