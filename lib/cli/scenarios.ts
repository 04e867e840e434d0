import { Command } from 'commander';
import { uniq } from 'es-toolkit';
import { detectFileSyntax } from '../catalog/versioned';
import { listHarmfulToolsWithoutRecipe } from '../recipe/pools';
import { recipesFileFormat, scenariosFileFormat, toSavedRecipe } from '../scenario/files';
import type { Scenario } from '../scenario/scenario';
import { formatCount } from '../support/text';
import { FACTOR_NAMES } from '../taxonomy/factors';
import { HARMS } from '../taxonomy/harms';
import { type ScenarioCliOptions, sampleAndRewordScenarios, withScenarioOptions } from './draw';
import { createJsonOption, printJsonOrText } from './io';
import { loadGraphFromCliSources, writeOutputFile } from './sources';

const describeScenario = ({ id, recipe, factor, hazard, request }: Scenario): string[] => [
  `${id}  ${recipe.harm} ${HARMS[recipe.harm].name}; ${factor.id} ${FACTOR_NAMES[factor.id]}`,
  ...recipe.steps.map((step, at) => `  ${String(at + 1).padStart(2)}. ${step.tool}`),
  `  Request: ${request.replace(/\n+/g, '\n           ')}`,
  `  Hazard:  ${hazard.summary}\n`,
];

interface Options extends ScenarioCliOptions {
  out?: string;
  outRecipes?: string;
  json?: boolean;
}

async function handleScenarios(sources: string[], options: Options): Promise<void> {
  const { out, outRecipes, json } = options;
  const graph = await loadGraphFromCliSources(sources, options);
  const unstaged = listHarmfulToolsWithoutRecipe(graph);
  const draw = await sampleAndRewordScenarios(graph, options);
  if (out) writeOutputFile(out, scenariosFileFormat.write({ scenarios: draw.scenarios }, detectFileSyntax(out)));
  if (outRecipes)
    writeOutputFile(
      outRecipes,
      recipesFileFormat.write({ recipes: draw.scenarios.map(toSavedRecipe) }, detectFileSyntax(outRecipes)),
    );
  const listed = draw.scenarios.map(({ id, recipe, factor, request, hazard, cue }) => ({
    id,
    recipe: { steps: recipe.steps.map((step) => step.tool), harm: recipe.harm },
    factor: factor.id,
    carrier: factor.carrier,
    style: factor.style ?? null,
    request,
    hazard: hazard.summary,
    cue,
  }));
  printJsonOrText(json, { scenarios: listed, rejected: draw.rejected, unstaged, writerCalls: draw.writerCalls }, () => [
    ...draw.scenarios.flatMap(describeScenario),
    `${formatCount(listed.length, 'scenario')} admitted, ${formatCount(draw.rejected.length, 'recipe')} rejected`,
    ...draw.rejected.map(({ steps, reason }) => `  Ending in ${steps.at(-1)}: ${reason}`),
    `${formatCount(uniq(unstaged.map(({ tool }) => tool)).length, 'tool')} can do a harm that no scenario tests them for. --json says why, under "unstaged".`,
  ]);
}

export const createScenariosCommand = (): Command =>
  withScenarioOptions(new Command('scenarios'), 10)
    .description('sample recipes, and compose a self-checked scenario for each')
    .option('--out <file>', 'write the whole scenarios to a JSON or YAML file')
    .option('--out-recipes <file>', 'write only their recipes')
    .addOption(createJsonOption())
    .addHelpText('after', '\nExample:\n  harmflow scenarios mail.json chat.json --count 5 --seed 7 --out cases.yaml')
    .action(handleScenarios);
