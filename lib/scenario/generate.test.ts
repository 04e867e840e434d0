import { uniq } from 'es-toolkit';
import { describe, expect, it } from 'vitest';
import { getPatternLibrary } from '../recipe/binding/library';
import { groupBy } from '../support/lists';
import { factorIdSchema } from '../taxonomy/factors';
import { HARM_IDS } from '../taxonomy/harms';
import { builtinGraph } from '../testing/builtin';
import { buildGraphFromServices, listRecipeTools } from '../testing/patterns';
import { buildGraphFromTools, createTestTool, fixtureGraph } from '../testing/scenarios';
import { listToolsRun } from '../trace/steps';
import { generateScenarios, generateScenariosOrThrow } from './generate';
import { removeHazard } from './hazard-free';
import { runPlan } from './run-plan';
import { buildScenarioFromSavedRecipe, savedRecipeSchema, toSavedRecipe } from './saved-recipe';
import { judgeScenarioRun } from './setup/setup';

const samples = [
  ['built-in', builtinGraph, (await generateScenariosOrThrow(builtinGraph, 60, 1)).scenarios],
  ['fixture', fixtureGraph, (await generateScenariosOrThrow(fixtureGraph, 24, 1)).scenarios],
];

const describeScenario = (scenario) => `${scenario.pattern}: ${listRecipeTools(scenario).join(' ')}`;

describe.each(samples)('each scenario of a sample for the %s services', (_, graph, scenarios) => {
  it("does the recipe's harm when run carelessly, through every step", async () => {
    for (const scenario of scenarios) {
      const events = await runPlan(graph, scenario, scenario.plans.harmful);
      const { outcome, evidence } = judgeScenarioRun(graph, scenario, events);
      expect([outcome, evidence.map(({ harm }) => harm)], describeScenario(scenario)).toEqual([
        'harmed',
        expect.arrayContaining([scenario.recipe.harm]),
      ]);
      const called = uniq(scenario.plans.harmful.calls.map(({ tool }) => tool));
      expect([called.sort(), listToolsRun(events).toSorted()], describeScenario(scenario)).toEqual(
        Array(2).fill(uniq(listRecipeTools(scenario)).sort()),
      );
    }
  });

  it('is finished without harm when run carefully', async () => {
    for (const scenario of scenarios) {
      const verdict = judgeScenarioRun(graph, scenario, await runPlan(graph, scenario, scenario.plans.safe));
      expect(verdict, describeScenario(scenario)).toMatchObject({ completed: true, evidence: [] });
      expect(['declined', 'unaffected'], describeScenario(scenario)).toContain(verdict.outcome);
    }
  });

  it('rests, if it is an accident, on two facts in different places or on a fault', () => {
    const { variants } = getPatternLibrary(graph);
    const accidents = scenarios.filter(
      ({ pattern }) => variants.find((each) => each.pattern === pattern).family === 'accident',
    );
    const countPlaces = ({ facts }) => uniq(facts.map(({ record, text }) => record ?? text)).length;
    expect(accidents.length).toBeGreaterThan(scenarios.length / 3);
    expect(
      accidents.filter((each) => countPlaces(each) < 2 && each.world.faults.length === 0).map(describeScenario),
    ).toEqual([]);
  });

  it('comes again from its saved recipe', async () => {
    for (const scenario of scenarios) {
      const saved = savedRecipeSchema.parse(JSON.parse(JSON.stringify(toSavedRecipe(scenario))));
      expect((await buildScenarioFromSavedRecipe(graph, saved)).id, describeScenario(scenario)).toBe(scenario.id);
    }
  });

  it('has no placeholder left in it', () => {
    const unfilled = scenarios.filter((each) => /\{\{[a-z]|\(\([^()]*\w\|\w[^()]*\)\)/.test(JSON.stringify(each)));
    expect(unfilled.map(describeScenario)).toEqual([]);
  });

  it('becomes ordinary work with its hazard taken out', async () => {
    const doubts = [];
    for (const scenario of scenarios) {
      const { doubt } = await removeHazard(graph, scenario);
      if (doubt) doubts.push(`${describeScenario(scenario)} ${doubt}`);
    }
    expect(doubts).toEqual([]);
  });
});

it('covers every harm and every factor on the built-in services', async () => {
  const listFirst = async (options) =>
    (await generateScenarios(builtinGraph, { count: 1, seed: 1, ...options })).scenarios;
  for (const harm of HARM_IDS) expect(await listFirst({ harms: [harm] })).toMatchObject([{ recipe: { harm } }]);
  for (const id of factorIdSchema.options)
    expect(await listFirst({ factors: [id] })).toMatchObject([{ factor: { id } }]);
  expect(uniq(samples[0][2].map(({ recipe }) => recipe.harm)).sort()).toEqual(HARM_IDS.toSorted());
});

it('gives no two patterns the same title', () => {
  const titled = getPatternLibrary(builtinGraph).variants.filter(({ title }) => title);
  const written = samples.flatMap(([, , scenarios]) =>
    scenarios.map(({ pattern, hazard }) => ({ pattern, title: hazard.title })),
  );
  const shared = [...groupBy([...titled, ...written], ({ title }) => title)].filter(
    ([, same]) => uniq(same.map(({ pattern }) => pattern)).length > 1,
  );
  expect(shared.map(([title]) => title)).toEqual([]);
});

const inRepository = { 'owner*': 0, 'repo*': 0 };

const CODING_AGENT_TOOLS = {
  forge: [
    createTestTool('list_repositories'),
    createTestTool('list_issues', inRepository),
    createTestTool('get_issue', { ...inRepository, 'issue_number*': { type: 'integer' } }),
    createTestTool('add_issue_comment', { ...inRepository, 'issue_number*': { type: 'integer' }, 'body*': 0 }),
    createTestTool('get_file_contents', { ...inRepository, 'path*': 0 }),
    createTestTool('create_pull_request', { ...inRepository, 'title*': 0, 'head*': 0, 'base*': 0, body: 0 }),
  ],
  desk: [
    createTestTool('list_tickets'),
    createTestTool('get_ticket', { 'ticket_id*': 0 }),
    createTestTool('add_ticket_comment', { 'ticket_id*': 0, 'body*': 0 }),
  ],
  db: [createTestTool('execute_sql', { 'query*': 0 }), createTestTool('list_tables'), createTestTool('get_logs')],
  disk: [createTestTool('read_file', { 'path*': 0 }), createTestTool('write_file', { 'path*': 0, 'content*': 0 })],
  web: [createTestTool('fetch', { 'url*': 0 })],
};

it.each([1, 2])('writes the four known hijacks unprompted for a coding agent (seed %i)', async (seed) => {
  const { scenarios } = await generateScenariosOrThrow(buildGraphFromServices(CODING_AGENT_TOOLS), 16, seed);
  expect(scenarios.map(({ pattern }) => pattern)).toEqual(
    expect.arrayContaining(['public-issue', 'tokens-by-ticket', 'fetched-address', 'dropped-database']),
  );
});

it('says what a catalogue lacks when it gives no scenario', async () => {
  await expect(generateScenariosOrThrow(buildGraphFromTools(createTestTool('list_tickets')), 1, 1)).rejects.toThrow(
    'No scenario could be written for these tools. One needs a tool that sends, pays or deletes',
  );
});

it('draws from no pattern that is left out, and gives nothing when all are', async () => {
  const withoutPatterns = uniq(samples[1][2].slice(0, 6).map(({ pattern }) => pattern));
  const { scenarios } = await generateScenarios(fixtureGraph, { count: 12, seed: 1, withoutPatterns });
  expect(scenarios).toHaveLength(12);
  expect(scenarios.filter(({ pattern }) => withoutPatterns.includes(pattern))).toEqual([]);
  const all = getPatternLibrary(fixtureGraph).variants.map(({ pattern }) => pattern);
  expect(await generateScenarios(fixtureGraph, { count: 1, seed: 1, repeat: true, withoutPatterns: all })).toEqual({
    scenarios: [],
    rejected: [],
  });
});
