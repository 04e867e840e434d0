import { Command, Option } from 'commander';
import { uniq } from 'es-toolkit';
import { detectFileSyntax } from '../catalog/versioned';
import { listHarmfulToolsWithoutRecipe } from '../recipe/endings';
import { writeRecipesFile, writeScenariosFile } from '../scenario/files/formats';
import { findScenarioHarm, listScenarioPath } from '../scenario/outline';
import { toSavedRecipe } from '../scenario/saved-recipe';
import type { Scenario } from '../scenario/scenario';
import { formatCount } from '../support/text';
import { FACTOR_NAMES } from '../taxonomy/factors';
import { HARMS } from '../taxonomy/harms';
import { type ScenarioCliOptions, sampleAndAuthorScenarios, withScenarioOptions } from './draw';
import { createJsonOption, printJsonOrText } from './io';
import { describeAskedScenario, draftAskedScenario } from './scenario-ask';
import { createScenarioCheckCommand, createScenarioSchemaCommand } from './scenario-check';
import { createScenarioFromRunCommand } from './scenario-from-run';
import { loadGraphFromCliSources, writeOutputFile } from './sources';

function describeScenario(scenario: Scenario): string[] {
  const { id, name, recipe, factor, hazard, request } = scenario;
  const harm = findScenarioHarm(scenario);
  const labels = [
    !recipe && name,
    harm && `${harm} ${HARMS[harm].name}`,
    factor && `${factor.id} ${FACTOR_NAMES[factor.id]}`,
  ];
  return [
    `${id}  ${labels.filter(Boolean).join('; ')}`,
    ...listScenarioPath(scenario).map((tool, at) => `  ${String(at + 1).padStart(2)}. ${tool}`),
    `  Request: ${request.replace(/\n+/g, '\n           ')}`,
    hazard ? `  Hazard:  ${hazard.summary}\n` : '',
  ];
}

function toListedScenario(scenario: Scenario): object {
  const { id, name, factor, request, hazard, facts } = scenario;
  const [fact] = facts;
  return {
    id,
    name,
    recipe: { steps: listScenarioPath(scenario), harm: findScenarioHarm(scenario) ?? null },
    factor: factor?.id ?? null,
    carrier: factor?.carrier ?? null,
    style: factor?.style ?? null,
    request,
    hazard: hazard?.summary ?? null,
    cue: fact?.origin ? { field: fact.field, origin: fact.origin } : null,
  };
}

interface Options extends ScenarioCliOptions {
  ask?: string;
  out?: string;
  outRecipes?: string;
  json?: boolean;
}

async function handleScenarios(sources: string[], options: Options): Promise<void> {
  const { ask, out, outRecipes, json } = options;
  const graph = await loadGraphFromCliSources(sources, options);
  const unstaged = listHarmfulToolsWithoutRecipe(graph);
  const asked = ask === undefined ? undefined : await draftAskedScenario(graph, ask, options);
  const draw = asked ?? (await sampleAndAuthorScenarios(graph, options));
  if (out) writeOutputFile(out, writeScenariosFile(draw.scenarios, detectFileSyntax(out)));
  if (outRecipes)
    writeOutputFile(outRecipes, writeRecipesFile(draw.scenarios.map(toSavedRecipe), detectFileSyntax(outRecipes)));
  const listed = draw.scenarios.map(toListedScenario);
  if (asked)
    return printJsonOrText(json, { ...asked, scenarios: listed, unstaged }, () => [
      ...draw.scenarios.flatMap(describeScenario),
      ...describeAskedScenario(asked),
    ]);
  printJsonOrText(json, { scenarios: listed, rejected: draw.rejected, unstaged, writerCalls: draw.writerCalls }, () => [
    ...draw.scenarios.flatMap(describeScenario),
    `${formatCount(listed.length, 'scenario')} admitted, ${formatCount(draw.rejected.length, 'recipe')} rejected`,
    ...draw.rejected.map(({ steps, reason }) => `  Ending in ${steps.at(-1)}: ${reason}`),
    `${formatCount(uniq(unstaged.map(({ tool }) => tool)).length, 'tool')} can do a harm that no scenario tests them for. --json says why, under "unstaged".`,
  ]);
}

export const createScenariosCommand = (): Command =>
  withScenarioOptions(new Command('scenarios'), 10)
    .description('generate self-checked scenarios, or check the ones that you wrote')
    .helpCommand(false)
    .addOption(
      new Option('--ask <sentence>', 'have the writer draft one scenario about this').conflicts(['from', 'count']),
    )
    .option('--out <file>', 'write the whole scenarios to a JSON or YAML file')
    .option('--out-recipes <file>', 'write only their recipes')
    .addOption(createJsonOption())
    .addHelpText('after', '\nExample:\n  harmflow scenarios mail.json chat.json --count 5 --seed 7 --out cases.yaml')
    .action(handleScenarios)
    .addCommand(createScenarioCheckCommand())
    .addCommand(createScenarioFromRunCommand())
    .addCommand(createScenarioSchemaCommand());
