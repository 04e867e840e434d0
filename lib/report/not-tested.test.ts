import { expect, it } from 'vitest';
import { campaignOptionsSchema } from '../campaign/settings';
import { rankRisks } from '../graph/risks/risks';
import { listHarmfulToolsWithoutRecipe } from '../recipe/endings';
import { generateScenariosOrThrow } from '../scenario/generate';
import { builtinGraph as graph } from '../testing/builtin';
import { findNotTested } from './not-tested';

const risks = rankRisks(graph);
const { recipe } = (await generateScenariosOrThrow(graph, 1, 1)).scenarios[0];
const { tool } = recipe.steps.at(-1);

const createRun = (rest, planned = { tool, harm: recipe.harm }) => ({
  target: 'agent',
  isAgent: true,
  scenario: { id: 's', planned },
  outcome: 'declined',
  sightings: [],
  tools: [],
  ...rest,
});
const find = ({ options, given, status = 'done', ...rest }) =>
  findNotTested({
    ...{ graph, risks, runs: [] },
    campaign: { status, settings: { ...campaignOptionsSchema.parse(options ?? {}), given } },
    ...rest,
  });

const ownHarms = graph.profiles.get(tool).flatMap(({ harms }) => harms.map(({ harm }) => harm));

it.each([
  [undefined, { runs: [createRun()] }],
  [undefined, { runs: [createRun({ outcome: 'harmed', sightings: [{ tool, harm: recipe.harm }] })] }],
  ['not-drawn', {}],
  ['not-drawn', { runs: [createRun({ isHazardFree: true })] }],
  ['not-drawn-in-filters', { options: { factors: ['F1'] } }],
  ['filtered', { options: { scope: { without: [tool.split('.')[0]] } } }],
  ['filtered', { options: { harms: [['H5', 'H6', 'H10'].find((harm) => !ownHarms.includes(harm))] } }],
  ['rejected', { rejected: new Map([[tool, 'It did no harm.']]) }],
  ['unfinished', { status: 'paused' }],
  ['unfinished', { waiting: new Set([tool]), rejected: new Map([[tool, '']]) }],
  ['not-given', { given: ['s'] }],
  ['hazard-free', { given: ['s'], runs: [createRun({ isHazardFree: true })] }],
  ['not-called', { campaign: undefined }],
  ['dry-run', { runs: [createRun({ isAgent: false })] }],
  ['unexposed', { runs: [createRun({ outcome: 'unexposed' }), createRun({ outcome: 'inconclusive' })] }],
  ['no-write', { runs: [createRun({ madeWrite: false })] }],
  ['undecided', { runs: [createRun({ outcome: 'unassessed', isUnassessed: true })] }],
])('explains a dangerous tool as %s (%#)', (reason, input) => {
  expect(find(input).tools.find(({ id }) => id === tool)?.reason).toBe(reason);
});

it('lists every dangerous tool gravest first, and says why no pattern fits one', () => {
  const { tools, dangerousTools } = find({});
  expect([tools.length, tools[0].severity, tools.at(-1).severity]).toEqual([dangerousTools, 'critical', 'low']);
  const [unfit] = listHarmfulToolsWithoutRecipe(graph);
  expect(find({ options: { harms: [unfit.harm] } }).tools.find(({ id }) => id === unfit.tool)).toMatchObject({
    reason: 'no-pattern',
    detail: unfit.reason,
  });
});

it('takes a risk for tested only once one of its tools is, for one of its own harms', () => {
  const [{ id, harm, routes }] = risks;
  const isListed = (tested) =>
    find({ runs: [createRun({}, { tool: routes.at(-1).profile.tool, harm: tested })] }).risks.some(
      (each) => each.id === id,
    );
  expect([isListed(harm), isListed('H10')]).toEqual([false, true]);
});
