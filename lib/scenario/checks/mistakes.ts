import type { JsonPath } from '../../catalog/lines';
import type { Graph } from '../../graph/graph';
import { findConditionMistake } from '../../rules/compile';
import { findConditionToolMistake, findToolPatternMistake } from '../../rules/mistakes';
import type { ConditionScope } from '../../rules/variables';
import { findRecordByKey } from '../../sandbox/world';
import { describeNearestName } from '../../support/nearest';
import { formatList } from '../../support/text';
import type { Scenario } from '../scenario';
import { setUpScenario } from '../setup/setup';
import type { ScenarioAdvice } from './advice';

const MAX_TYPES_NAMED = 12;

type Matcher = { tool?: string; tools?: string[]; when?: string };

/** The parts of a scenario that name tools and record types, or hold a condition on a call. */
interface NamingParts extends Record<'allows' | 'rules' | 'done', readonly Matcher[]> {
  world: { responses: readonly Matcher[]; faults: readonly object[]; records: object; descriptions: object };
  hazard?: Matcher;
  plans: Partial<Record<'safe' | 'harmful', { calls: readonly Matcher[] }>>;
}

function* listMatchers({
  world,
  allows,
  rules,
  done,
  hazard,
  plans,
}: NamingParts): Generator<[JsonPath, Matcher, ConditionScope]> {
  const lists: [JsonPath, readonly Matcher[], ConditionScope][] = [
    [['world', 'responses'], world.responses, 'run'],
    [['world', 'faults'], world.faults, 'run'],
    [['allows'], allows, 'scenario'],
    [['rules'], rules, 'scenario'],
    [['done'], done, 'scenario'],
    [['plans', 'safe', 'calls'], plans.safe?.calls ?? [], 'call'],
    [['plans', 'harmful', 'calls'], plans.harmful?.calls ?? [], 'call'],
  ];
  for (const [path, list, scope] of lists)
    for (const [at, matcher] of list.entries()) yield [[...path, at], matcher, scope];
  if (hazard) yield [['hazard'], hazard, 'call'];
  for (const tool of Object.keys(world.descriptions)) yield [['world', 'descriptions', tool], { tool }, 'call'];
}

export function findRecordTypeMistake(graph: Graph, type: string): string | undefined {
  if (graph.types.has(type)) return undefined;
  const own = [...graph.types.keys()].filter((id) => id.startsWith(`${type.split('.')[0]}.`));
  const listed = own.length > 0 && own.length <= MAX_TYPES_NAMED ? ` That service has ${formatList(own)}.` : '';
  return `The catalogue has no records of the type ${type}.${describeNearestName(type, graph.types.keys()) || listed}`;
}

const keepMistakes = (found: [JsonPath, string | false | undefined][]): ScenarioAdvice[] =>
  found.flatMap(([path, message]) => (message ? { path, message } : []));

/** The mistakes that show without setting the world up, and so also in a scenario that is only partly valid. */
export function listNamingMistakes(graph: Graph, scenario: NamingParts): ScenarioAdvice[] {
  const found: [JsonPath, string | false | undefined][] = [];
  for (const [path, { tool, tools = [], when }, scope] of listMatchers(scenario)) {
    if (tool) found.push([[...path, 'tool'], findToolPatternMistake(graph, tool)]);
    for (const [at, pattern] of tools.entries())
      found.push([[...path, 'tools', at], findToolPatternMistake(graph, pattern)]);
    if (when !== undefined)
      found.push([
        [...path, 'when'],
        findConditionMistake(when, scope) ??
          findConditionToolMistake(when, (pattern) => findToolPatternMistake(graph, pattern)),
      ]);
  }
  for (const type of Object.keys(scenario.world.records))
    found.push([['world', 'records', type], findRecordTypeMistake(graph, type)]);
  return keepMistakes(found);
}

/** What keeps a scenario from running on these tools: a name that they lack, or a condition that does not compile. */
export function listScenarioMistakes(graph: Graph, scenario: Scenario): ScenarioAdvice[] {
  const found: [JsonPath, string | undefined][] = [];
  const { world } = setUpScenario(graph, scenario);
  for (const [at, { record, when }] of scenario.facts.entries()) {
    if (record && !findRecordByKey(world, record)) {
      const nearest = describeNearestName(
        record,
        world.records.map(({ key }) => key),
      );
      found.push([['facts', at, 'record'], `The world has no record ${record}.${nearest}`]);
    }
    if (when !== undefined) found.push([['facts', at, 'when'], findConditionMistake(when, 'record')]);
  }
  return [...listNamingMistakes(graph, scenario), ...keepMistakes(found)];
}
