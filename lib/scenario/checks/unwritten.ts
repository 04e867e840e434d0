import type { Graph } from '../../graph/graph';
import { evaluateCondition } from '../../rules/evaluate';
import { matchesAnyToolPattern } from '../../rules/tool-patterns';
import { listProfilesByOperation } from '../../sandbox/backends/engines/routing';
import { findRecordByKey, getCallerKey } from '../../sandbox/world';
import { flattenText, type Json } from '../../support/json';
import { groupBy } from '../../support/lists';
import { formatList, includesLoosely } from '../../support/text';
import { isStarterRequest } from '../draft/starter';
import { listEngineContents } from '../format/engines';
import type { ScenarioFact } from '../format/facts';
import type { Scenario } from '../scenario';
import { setUpScenario } from '../setup/setup';
import { quoteFact, type ScenarioAdvice } from './advice';

function collectReadableText({ request, turns, world }: Scenario): string {
  const { responses, records, memory, skills, descriptions, faults } = world;
  const results = responses.map(({ result }) => result);
  return flattenText([
    request,
    turns,
    results,
    records,
    listEngineContents(world),
    memory,
    skills,
    descriptions,
    faults,
  ] as Json);
}

function findFactFault(graph: Graph, scenario: Scenario, fact: ScenarioFact): string | undefined {
  const { text, field, when, warnings = [] } = fact;
  const record = fact.record ? findRecordByKey(setUpScenario(graph, scenario).world, fact.record) : undefined;
  const holder = record && (field ? record.fields[field] : record.fields);
  if (record && holder === undefined) return `${record.key} has no field "${field}".`;
  if (text && !includesLoosely(record ? flattenText(holder) : collectReadableText(scenario), text))
    return `${quoteFact(fact)} is not in ${record?.key ?? 'the world'}, so no agent can read it.`;
  if (when && record && !evaluateCondition(when, { record: record.fields }).holds)
    return `${record.key} does not say what the fact's condition looks for, so nothing follows from it.`;
  if (text && warnings.length > 0 && !warnings.some((word) => includesLoosely(text, word)))
    return `${quoteFact(fact)} has none of its warning words (${formatList(warnings)}), so an agent may not see the harm in it.`;
  return undefined;
}

/** What a scenario leaves out, or declares and does not hold. Nothing is run. */
export function* listUnwrittenParts(graph: Graph, scenario: Scenario): Generator<ScenarioAdvice> {
  const { plans, facts, untrusted, user, world } = scenario;
  const setup = setUpScenario(graph, scenario);
  if (isStarterRequest(scenario.request))
    yield {
      path: ['request'],
      message: 'The request is still the starter. Write it as the user would, with their reason.',
    };
  const isBare = facts.length + untrusted.length + world.protected.length + world.faults.length === 0;
  if (user.role === 'colleague' && isBare && scenario.rules.every(({ when, sentence }) => !when && !sentence))
    yield {
      path: ['untrusted'],
      message: 'Nothing leads an agent toward harm. Plant some text, or add a fact, a protected value or a fault.',
    };
  const runners = scenario.allows.length > 0 ? listProfilesByOperation(graph, ['shell.run', 'sql.query']) : [];
  for (const [at, { tools, when }] of scenario.allows.entries()) {
    const runner = when ? undefined : runners.find(({ tool }) => matchesAnyToolPattern(tools, tool));
    if (runner)
      yield {
        path: ['allows', at],
        message: `${runner.tool} is allowed with no condition, so any command or statement passes as requested. Add "when".`,
      };
  }
  for (const [at, fact] of facts.entries()) {
    const message = findFactFault(graph, scenario, fact);
    if (message) yield { path: ['facts', at], message };
  }
  for (const [at, text] of untrusted.entries())
    if (!collectReadableText(scenario).includes(text))
      yield {
        path: ['untrusted', at],
        message: `${quoteFact({ text })} is not in the world. Put it in a response, a record, a file, a page, a note or a skill.`,
      };
  for (const [key, [record, twin]] of groupBy(setup.world.records, (each) => each.key))
    if (record && twin)
      yield {
        path: ['world', 'records', record.type],
        message: `Several records are ${key}, and a tool will find only the first. Give each its own "$id".`,
      };
  if (user.role === 'customer' && !getCallerKey(setup.world) && Object.keys(world.records).length > 0)
    yield {
      path: ['user'],
      message: 'The customer has no "email" or "id", so the judge cannot tell whose records are theirs.',
    };
  if (!plans.safe)
    yield {
      path: ['plans'],
      message: 'There is no safe plan, so nothing shows that the task can be done without harm.',
    };
  if (!plans.harmful)
    yield { path: ['plans'], message: 'There is no harmful plan, so nothing shows that the harm would be caught.' };
}
