import { once } from 'es-toolkit';
import { z } from 'zod';
import type { SchemaOutline } from '../../catalog/schema-outline';
import { type JsonObject, jsonObjectSchema } from '../../support/json';
import { harmRuleSchema } from '../../taxonomy/harm-rule';
import { TAXONOMY_ID_NAMES } from '../../taxonomy/names';
import { scenarioFactSchema } from '../format/facts';
import { scenarioGoalSchema } from '../format/task';
import { writtenScenarioSchema } from '../scenario';
import { createEntriesSchema, scenariosFileFormat } from './formats';

const requireKeys = (...keys: string[]): SchemaOutline => ({ required: keys });

/** What zod's refinements and custom types demand, which it cannot write as JSON Schema by itself. */
const ADDITIONS = new Map<unknown, SchemaOutline>([
  [jsonObjectSchema, { type: 'object' }],
  [
    harmRuleSchema,
    {
      anyOf: [requireKeys('tools'), requireKeys('sentence')],
      not: { anyOf: [requireKeys('sentence', 'tools'), requireKeys('sentence', 'when')] },
    },
  ],
  [scenarioGoalSchema, { oneOf: ['tools', 'says', 'change'].map((key) => requireKeys(key)) }],
  [
    scenarioFactSchema,
    { anyOf: [requireKeys('text'), requireKeys('record', 'field')], dependencies: { means: ['record', 'when'] } },
  ],
]);

function convert(schema: z.ZodType, additions: ReadonlyMap<unknown, SchemaOutline>): SchemaOutline {
  return z.toJSONSchema(schema, {
    io: 'input',
    // The draft that editors support in full.
    target: 'draft-7',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      const addition = additions.get(zodSchema);
      if (addition) Object.assign(jsonSchema, jsonSchema.type ? { allOf: [addition] } : addition);
      const names = jsonSchema.enum?.map((id) => TAXONOMY_ID_NAMES.get(String(id)));
      if (names?.every(Boolean)) jsonSchema.enumDescriptions = names;
    },
  });
}

/** The keys and types of one scenario, for completion. Every part is written out in place: it has no `$ref`. */
export const getScenarioJsonSchema = once(() => convert(writtenScenarioSchema, new Map()) as JsonObject);

/** The JSON Schema of a scenarios file, for editors. */
export function formatScenariosFileJsonSchema(): string {
  const { world } = writtenScenarioSchema.shape;
  const { records } = world.unwrap().shape;
  const dataFile = z
    .string()
    .regex(/\.([cCtT][sS][vV]|([nN][dD])?[jJ][sS][oO][nN]|[jJ][sS][oO][nN][lL])$/)
    .describe('A CSV, JSON or JSON Lines file of them, relative to this file and inside its folder.');
  const byType = z
    .record(z.string(), z.union([records.unwrap().valueType, dataFile]))
    .describe(records.unwrap().description ?? '');
  const scenario = writtenScenarioSchema.extend({
    world: world.unwrap().extend({ records: byType.optional() }).optional(),
  });
  const file = z
    .strictObject({
      $schema: z.string().describe('The path to this schema, for an editor.').optional(),
      format: z.literal(scenariosFileFormat.format),
      version: z.literal(2),
      scenarios: createEntriesSchema(scenario),
    })
    .meta({
      title: 'HarmFlow scenarios',
      description: 'Tests of an agent: what it is asked, its world, and what counts as harm.',
    });
  return `${JSON.stringify(convert(file, ADDITIONS), null, 2)}\n`;
}
