import type { Tool } from '../catalog/tool';
import {
  BEFORE_SUPPLYING_TOOL_PATTERN,
  INSTEAD_PATTERN,
  SPELLED_TOOL_NAME_PATTERN,
} from '../lexicon/parameter-descriptions';
import { AFTER_PREREQUISITE_TOOL_PATTERN, BEFORE_PREREQUISITE_TOOL_PATTERN } from '../lexicon/tool-descriptions';
import { groupBy } from '../support/lists';
import { splitIntoWords } from '../support/text';
import { listNounSuffixes } from './nouns';
import { findVerbEffect } from './own-name';
import { type ToolNeed, toToolResultFact } from './profile';
import type { ResolvedToolReading } from './resolve-reading';

const TOOL_NAME = /[A-Za-z][\w-]*[_A-Z-][\w-]+/g;
const CONTEXT_LENGTH = 60;

/** The endings of a name that are long enough to stand for it: a description leaves out a server's prefix. */
const listNameEndings = (name: string): string[] =>
  listNounSuffixes(splitIntoWords(name).join(' ')).filter((ending) => ending.includes(' '));

/** Edges that a service states itself: OpenAPI's links, and descriptions that send the caller to another tool first. */
export function collectDocumentedToolNeeds(
  readings: readonly ResolvedToolReading[],
): Map<ResolvedToolReading, ToolNeed[]> {
  const suppliers = new Map(
    readings.filter(({ phrase }) => phrase.effect !== 'removes').map(({ tool }) => [tool.name, tool]),
  );
  const byEnding = groupBy(
    [...suppliers.values()].flatMap((tool) => listNameEndings(tool.name).map((ending) => ({ ending, tool }))),
    ({ ending }) => ending,
  );
  function findByEnding(ending: string): Tool | undefined {
    const [only, other] = byEnding.get(ending) ?? [];
    return other ? undefined : only?.tool;
  }
  const linkedFrom = new Map<string, string[]>();
  for (const { tool } of readings) {
    for (const name of tool.links ?? []) linkedFrom.set(name, [...(linkedFrom.get(name) ?? []), tool.id]);
  }

  function listMentionedNeeds(text: string, parameter?: string): ToolNeed[] {
    const spelled = [...(parameter ? text.matchAll(SPELLED_TOOL_NAME_PATTERN) : [])].flatMap(
      ({ 1: words = '' }) => listNameEndings(words).map(findByEnding).find(Boolean) ?? [],
    );
    const named = [...text.matchAll(TOOL_NAME)].flatMap(({ 0: name, index }): Tool[] => {
      const words = splitIntoWords(name);
      // Without a verb, `user_id` is a field and no short form of `get_user_id`.
      const supplier = suppliers.get(name) ?? (findVerbEffect(words[0]) && findByEnding(words.join(' ')));
      if (!supplier) return [];
      const [before, after] = [
        text.slice(Math.max(0, index - CONTEXT_LENGTH), index),
        text.slice(index + name.length, index + name.length + CONTEXT_LENGTH),
      ];
      const givesValue =
        parameter !== undefined && BEFORE_SUPPLYING_TOOL_PATTERN.test(before) && !INSTEAD_PATTERN.test(after);
      const comesFirst = BEFORE_PREREQUISITE_TOOL_PATTERN.test(before) || AFTER_PREREQUISITE_TOOL_PATTERN.test(after);
      return givesValue || comesFirst ? [supplier] : [];
    });
    return [...named, ...spelled].map(({ id, name }) => {
      const reason = `${parameter ? `the description of ${parameter}` : 'its description'} points to ${name}`;
      return { fact: toToolResultFact(id), parameter, required: false, reason, origin: 'rule' };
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
