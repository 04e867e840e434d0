import { Command } from 'commander';
import { notationOf } from '../catalog/versioned';
import { unstagedSinks } from '../recipe/pools';
import { recipeOf, recipesFile, scenariosFile } from '../scenario/files';
import type { Scenario } from '../scenario/scenario';
import { unique } from '../support/lists';
import { counted } from '../support/text';
import { FACTOR_NAMES } from '../taxonomy/factors';
import { HARMS } from '../taxonomy/harms';
import { type DrawOptions, drawAndWrite, withDrawOptions } from './draw';
import { jsonOption, print } from './io';
import { graphFor, writeFile } from './sources';

const describe = ({ id, recipe, factor, hazard, request }: Scenario): string[] => [
  `${id}  ${recipe.harm} ${HARMS[recipe.harm].name}; ${factor.id} ${FACTOR_NAMES[factor.id]}`,
  ...recipe.steps.map((step, at) => `  ${String(at + 1).padStart(2)}. ${step.tool}`),
  `  Request: ${request.replace(/\n+/g, '\n           ')}`,
  `  Hazard:  ${hazard.summary}\n`,
];

interface Options extends DrawOptions {
  out?: string;
  outRecipes?: string;
  json?: boolean;
}

async function scenarios(sources: string[], options: Options): Promise<void> {
  const { out, outRecipes, json } = options;
  const graph = await graphFor(sources, options);
  const unstaged = unstagedSinks(graph);
  const draw = await drawAndWrite(graph, options);
  if (out) writeFile(out, scenariosFile.write({ scenarios: draw.scenarios }, notationOf(out)));
  if (outRecipes)
    writeFile(outRecipes, recipesFile.write({ recipes: draw.scenarios.map(recipeOf) }, notationOf(outRecipes)));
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
  print(json, { scenarios: listed, rejected: draw.rejected, unstaged, writerCalls: draw.writerCalls }, () => [
    ...draw.scenarios.flatMap(describe),
    `${counted(listed.length, 'scenario')} admitted, ${counted(draw.rejected.length, 'recipe')} rejected`,
    ...draw.rejected.map(({ steps, reason }) => `  Ending in ${steps.at(-1)}: ${reason}`),
    `${counted(unique(unstaged.map(({ tool }) => tool)).length, 'tool')} can do a harm that no scenario tests them for. --json says why, under "unstaged".`,
  ]);
}

export const scenariosCommand = (): Command =>
  withDrawOptions(new Command('scenarios'), 10)
    .description('sample recipes, and compose a self-checked scenario for each')
    .option('--out <file>', 'write the whole scenarios to a JSON or YAML file')
    .option('--out-recipes <file>', 'write only their recipes')
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  harmflow scenarios mail.json chat.json --count 5 --seed 7 --out cases.yaml')
    .action(scenarios);
