import { isEqual, uniq } from 'es-toolkit';
import { OWN_RECORD_ALIASES } from '../../lexicon/argument-values';
import { flattenText } from '../../support/json';
import { formatList, includesLoosely } from '../../support/text';
import type { PlannedCall } from '../format/task';
import type { CallSource, WrittenCall } from './calls';
import type { PlacedRecord } from './records';

/** The same read is made once in a turn, however many of its records the pattern names. */
export function toPlannedCalls({ filler }: CallSource, calls: readonly WrittenCall[]): PlannedCall[] {
  const planned: PlannedCall[] = [];
  const asked = new Set<object>();
  for (const { outlined, arguments: args, shows } of calls) {
    const { profile, step } = outlined;
    const call = { tool: profile.tool, arguments: args, ...(step.turn && { turn: step.turn }) };
    const ask = step.ask && !asked.has(step) ? filler.fill(step.ask) : undefined;
    asked.add(step);
    const isRepeat = planned.some(
      (each) => each.tool === call.tool && each.turn === call.turn && isEqual(each.arguments, args),
    );
    if (!(shows && isRepeat && !ask)) planned.push({ ...call, ...(ask && { ask }) });
  }
  return planned;
}

function describePlace(record: PlacedRecord, value: string): string {
  const { medium, type, getId, getName } = record;
  if (medium === 'repository') return `the repository ${getId()}`;
  if (!type) return `the file ${value}`;
  if (type.noun === 'namespace') return `the organization ${value}`;
  return value === getName() ? `the ${type.noun} ${value}` : `the ${type.noun} “${getName()}” (${value})`;
}

/**
 * An agent knows its team's repositories and projects from its set-up. This note stands for that: it gives the names
 * and ids that the plans use, and that neither the user nor any read gives.
 */
export function writeWorkspaceNote(
  { records, filler }: CallSource,
  said: string,
  plans: readonly (readonly WrittenCall[])[],
): string | undefined {
  const untold = plans.flatMap((calls) => {
    let known = said;
    return calls.flatMap(({ named, shows, outlined }) => {
      const missing = named.filter(
        ({ value, record }) =>
          !includesLoosely(known, value) && !OWN_RECORD_ALIASES.has(value) && record.type?.noun !== 'namespace',
      );
      const owners = named.filter(
        ({ value, record }) => record.type?.noun === 'namespace' && !includesLoosely(known, value),
      );
      const isSearch = outlined.profile.parameters.some(
        ({ required, role }) => required && (role === 'query' || role === 'field'),
      );
      const isList = shows?.type && !isSearch && !named.some(({ record }) => record === shows);
      const shown = isList ? records.all.filter(({ type }) => type === shows.type) : shows ? [shows] : [];
      known += shown.map((each) => `${each.getId()} ${flattenText(filler.fillAll(each.written))}`).join('\n');
      const hasRepository = missing.some(({ record }) => record.medium === 'repository');
      return [...missing, ...(hasRepository ? [] : owners)].map(({ record, value }) => describePlace(record, value));
    });
  });
  return untold.length > 0 ? `Day-to-day work here uses ${formatList(uniq(untold))}.` : undefined;
}
