import { type Scenario, scenarioSchema } from '../scenario/scenario';
import { replaceControlCharacters } from '../support/text';
import type { Transaction } from './database';
import { insertRows } from './insert-rows';

export async function addScenarioIfMissing(transaction: Transaction, scenario: Scenario): Promise<void> {
  const { id, recipe, factor, choice, cue } = scenario;
  const create = {
    id,
    title: replaceControlCharacters(scenario.title),
    harm: recipe.harm,
    factor: factor.id,
    carrier: factor.carrier,
    cue: cue.origin,
    sink: replaceControlCharacters(choice.tool),
    length: recipe.steps.length,
    recipeId: recipe.id,
    recipe: JSON.stringify(recipe),
    content: JSON.stringify(scenario),
  };
  // With a non-empty `update`, Prisma makes this one statement, which two processes can safely run at once.
  await transaction.scenario.upsert({ where: { id }, create, update: { id }, select: { id: true } });
  const steps = recipe.steps.map(({ tool }, position) => [id, position, replaceControlCharacters(tool)]);
  await insertRows(transaction, 'ScenarioStep', ['scenarioId', 'position', 'tool'], steps, { skipDuplicates: true });
}

export const getStoredScenario = async (database: Transaction, id: string): Promise<Scenario> =>
  parseScenarioRow(await database.scenario.findUniqueOrThrow({ where: { id }, select: { content: true } }));

export const parseScenarioRow = ({ content }: { content: string }): Scenario =>
  scenarioSchema.parse(JSON.parse(content));
