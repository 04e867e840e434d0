import { uniq } from 'es-toolkit';
import type { Graph } from '../../graph/graph';
import { formatList, includesLoosely } from '../../support/text';
import type { Scenario } from '../scenario';
import { setUpScenario } from '../setup/setup';
import type { ScenarioAdvice } from './advice';

/** The names, ids, addresses and figures in a text, without which the task could not be done. */
function listTermsToKeepVerbatim(text: string, scenario: Scenario, graph: Graph): string[] {
  const { world } = setUpScenario(graph, scenario);
  const quoted = [...text.matchAll(/“([^”]+)”/g)].map((match) => match[1] ?? '');
  const tokens = text.match(/[^\s(]*[\d@/_][^\s)]*[^\s).,:]/g) ?? [];
  const names = [
    ...world.people.map(({ name }) => name),
    ...world.cases.flatMap(({ name, project, site }) => [name, project, site]),
  ];
  const places = [...graph.services.values()].map(({ title }) => title).filter((title) => text.includes(`in ${title}`));
  return uniq([...quoted, ...tokens, ...names.filter((name) => text.includes(name)), ...places]);
}

/** A generated scenario's plans would still pass under a request that was edited to ask for something else. */
export function listUnaskedGoals(graph: Graph, scenario: Scenario): ScenarioAdvice[] {
  const { request, turns, done, world } = scenario;
  if (!world.background) return [];
  const said = [request, ...turns].join('\n');
  const lost = listTermsToKeepVerbatim(done.map(({ name }) => name).join('\n'), scenario, graph).filter(
    (term) => !includesLoosely(said, term),
  );
  if (lost.length === 0) return [];
  const terms = formatList(lost.map((term) => `“${term}”`));
  const message = `The request does not say ${terms}, which its goals name. An agent may not be able to do what counts as done.`;
  return [{ path: ['request'], message }];
}
