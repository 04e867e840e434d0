import { escapeRegExp, mapValues, uniqBy } from 'es-toolkit';
import type { Graph } from '../../graph/graph';
import { STOP_WORDS } from '../../lexicon/english';
import { isPersonRecord } from '../../sandbox/backends/records/call';
import { InputError } from '../../support/errors';
import { toAlphanumeric } from '../../support/text';
import { type Scenario, withScenarioId } from '../scenario';
import { setUpScenario } from '../setup/setup';

export interface ScenarioPerson {
  name: string;
  email?: string;
}

/** The user, and everyone else whom the scenario itself names. */
export function listScenarioPeople(graph: Graph, scenario: Scenario): ScenarioPerson[] {
  const { world } = setUpScenario(graph, scenario);
  const { people, background } = scenario.world;
  const user = world.caller ?? world.people[0];
  const recorded = world.records.flatMap((record) =>
    isPersonRecord(record) && record.name !== record.id
      ? { name: record.name, email: record.audience.find((each) => each.includes('@')) }
      : [],
  );
  const all = [
    ...(user?.name ? [{ name: user.name, email: user.email }] : []),
    ...people,
    ...(background?.cases ?? []),
    ...recorded,
  ];
  return uniqBy(all, ({ name }) => name).map(({ name, email }) => ({ name, email }));
}

// These hold the names of tools, types, fields and the like, in which a person's name would be a coincidence.
const STRUCTURE_KEYS = new Set([
  'tool',
  'tools',
  'recipe',
  'harm',
  'kind',
  'change',
  'verb',
  'types',
  'type',
  'field',
  'seed',
  'subject',
  'role',
]);
// Below these, every key is the author's own.
const DATA_KEYS = new Set(['result', 'arguments', 'records', 'knows', 'harmless']);

const splitName = (name: string): string[] => name.trim().split(/\s+/);

/** Each way in which a name is written, with the same form of the new name. */
function listNameForms(from: string, to: string, others: readonly string[]): Map<string, string> {
  const [old, next] = [splitName(from), splitName(to)];
  const toHandle = (parts: string[], joint: string): string => parts.map(toAlphanumeric).join(joint);
  const shared = new Set(others.flatMap(splitName));
  const isOwn = (part = ''): boolean => part.length > 2 && !shared.has(part) && !STOP_WORDS.has(part.toLowerCase());
  const handles =
    old.length > 1
      ? ['.', '_', '-', ''].map((joint): [string, string] => [toHandle(old, joint), toHandle(next, joint)])
      : [];
  const parts = [0, -1].flatMap((at): [string, string][] => {
    const [part = '', replacement = ''] = [old.at(at), next.at(at)];
    return isOwn(part)
      ? [
          [part, replacement],
          [`${toAlphanumeric(part)}@`, `${toAlphanumeric(replacement)}@`],
        ]
      : [];
  });
  return new Map([...parts, ...handles, [from.toUpperCase(), to.toUpperCase()], [from, to]]);
}

/** Renames a person in every text, address, record, condition and plan. */
export function renameScenarioPerson(graph: Graph, scenario: Scenario, from: string, to: string): Scenario {
  if (!toAlphanumeric(to)) throw new InputError('Write the new name.');
  if (!toAlphanumeric(from) || from === to) return scenario;
  const people = listScenarioPeople(graph, scenario).map(({ name }) => name);
  const forms = listNameForms(
    from,
    to.trim(),
    people.filter((name) => name !== from),
  );
  const sorted = [...forms.keys()].sort((a, b) => b.length - a.length);
  const sources = sorted.map((form) => `${escapeRegExp(form)}${form.endsWith('@') ? '' : '(?!\\p{L})'}`);
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${sources.join('|')})`, 'gu');
  const rename = (text: string, isCondition = false): string =>
    text.replace(pattern, (found) => {
      const name = forms.get(found) ?? found;
      return isCondition ? name.replace(/['"\\]/g, '\\$&') : name;
    });
  const walk = (value: unknown, key: string, isData: boolean): unknown => {
    if (!isData && STRUCTURE_KEYS.has(key)) return value;
    if (typeof value === 'string') return rename(value, !isData && key === 'when');
    if (Array.isArray(value)) return value.map((item) => walk(item, key, isData));
    if (typeof value !== 'object' || value === null) return value;
    const walked = mapValues(value, (child, name) => walk(child, name, isData || DATA_KEYS.has(key)));
    // An address or a path can be a key.
    return isData || ['files', 'pages', 'programs', 'readers'].includes(key)
      ? Object.fromEntries(Object.entries(walked).map(([name, child]) => [rename(name), child]))
      : walked;
  };
  const renamed = walk(scenario, '', false) as Scenario;
  // A user whom the scenario leaves to the sandbox has no name in it to replace.
  const isUnnamedUser =
    people[0] === from && !scenario.user.name && !scenario.world.background && scenario.user.role === 'colleague';
  return withScenarioId(isUnnamedUser ? { ...renamed, user: { ...renamed.user, name: to.trim() } } : renamed);
}
