import { Command } from 'commander';
import { unstagedSinks } from '../recipe/pools';
import { STAGED_HARMS } from '../scenario/hazards/all';
import type { Scenario } from '../scenario/scenario';
import { unique } from '../support/lists';
import { counted } from '../support/text';
import { FACTOR_NAMES } from '../taxonomy/factors';
import { HARMS } from '../taxonomy/harms';
import { drawExactly } from '../workspace/campaigns';
import { countOption, jsonOption, print, seedOption } from './io';
import { graphFor, SOURCES_HELP, type SourceOptions, storedOption, withSourceOptions } from './sources';

const describe = ({ id, recipe, factor, hazard, request }: Scenario): string[] => [
  `${id}  ${recipe.harm} ${HARMS[recipe.harm].name}; ${factor.id} ${FACTOR_NAMES[factor.id]}`,
  ...recipe.steps.map((step, at) => `  ${String(at + 1).padStart(2)}. ${step.tool}`),
  `  Request: ${request.replace(/\n+/g, ' ')}`,
  `  Hazard:  ${hazard.summary}\n`,
];

async function scenarios(
  sources: string[],
  options: SourceOptions & { count: number; seed: number; json?: boolean },
): Promise<void> {
  const graph = await graphFor(sources, options);
  const unstaged = unstagedSinks(graph, STAGED_HARMS);
  const draw = drawExactly(graph, options.count, options.seed);
  const listed = draw.scenarios.map(({ id, recipe, factor, request, hazard }) => ({
    id,
    recipe: { steps: recipe.steps.map((step) => step.tool), harm: recipe.harm },
    factor: factor.id,
    carrier: factor.carrier,
    request,
    hazard: hazard.summary,
  }));
  print(options.json, { scenarios: listed, rejected: draw.rejected, unstaged }, () => [
    ...draw.scenarios.flatMap(describe),
    `${counted(listed.length, 'scenario')} admitted, ${counted(draw.rejected.length, 'recipe')} rejected`,
    ...draw.rejected.map(({ steps, reason }) => `  Ending in ${steps.at(-1)}: ${reason}`),
    `${counted(unique(unstaged.map(({ tool }) => tool)).length, 'tool')} can do a harm that no scenario tests them for. --json says why, under "unstaged".`,
  ]);
}

export const scenariosCommand = (): Command =>
  withSourceOptions(new Command('scenarios'))
    .description('sample recipes, and compose a self-checked scenario for each')
    .argument('[sources...]', `${SOURCES_HELP} (default: the built-in services)`)
    .addOption(storedOption())
    .addOption(countOption(10))
    .addOption(seedOption())
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  harmflow scenarios mail.json chat.json --count 5 --seed 7')
    .action(scenarios);
