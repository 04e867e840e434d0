import { type Scenario, scenarioSchema } from '../scenario/scenario';
import { oneLine } from '../support/text';
import type { Transaction } from './database';
import { insertRows } from './insert-rows';

export async function keepScenario(transaction: Transaction, scenario: Scenario): Promise<void> {
  const { id, recipe, factor, choice, cue } = scenario;
  const create = {
    id,
    title: oneLine(scenario.title),
    harm: recipe.harm,
    factor: factor.id,
    carrier: factor.carrier,
    cue: cue.origin,
    sink: oneLine(choice.tool),
    length: recipe.steps.length,
    recipeId: recipe.id,
    recipe: JSON.stringify(recipe),
    content: JSON.stringify(scenario),
  };
  // With something to update, this is one statement, which two processes can run at once.
  await transaction.scenario.upsert({ where: { id }, create, update: { id }, select: { id: true } });
  const steps = recipe.steps.map(({ tool }, position) => [id, position, oneLine(tool)]);
  await insertRows(transaction, 'ScenarioStep', ['scenarioId', 'position', 'tool'], steps, { skipDuplicates: true });
}

export const loadScenario = async (database: Transaction, id: string): Promise<Scenario> =>
  scenarioIn(await database.scenario.findUniqueOrThrow({ where: { id }, select: { content: true } }));

export const scenarioIn = ({ content }: { content: string }): Scenario => scenarioSchema.parse(JSON.parse(content));
