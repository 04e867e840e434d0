import { z } from 'zod';
import { assertDefined } from '../../support/errors';
import type { JsonObject } from '../../support/json';

/** `"limit?": "integer: How many to return"`. A type is a JSON type, `a|b|c` for a choice, or either with `[]`. */
const fieldsSchema = z.record(z.string(), z.string());

const compactSchema = z.object({
  records: z.record(z.string(), fieldsSchema),
  tools: z.record(
    z.string(),
    z.object({
      does: z.string(),
      takes: fieldsSchema.default({}),
      /** A key of `records`, with `[]` for a page of them. */
      returns: z.string().optional(),
    }),
  ),
});

const PAGING = { 'offset?': 'integer: How many to skip, for the next page' };

function buildTypeSchema(type: string): JsonObject {
  if (type.endsWith('[]')) return { type: 'array', items: buildTypeSchema(type.slice(0, -2)) };
  return type.includes('|') ? { type: 'string', enum: type.split('|') } : { type };
}

function buildObjectSchema(fields: Record<string, string>): JsonObject {
  const properties = Object.entries(fields).map(([key, spec]) => {
    const [type = '', ...description] = spec.split(': ');
    const described: JsonObject = description.length > 0 ? { description: description.join(': ') } : {};
    return [key.replace(/\?$/, ''), { ...buildTypeSchema(type), ...described }];
  });
  const required = Object.keys(fields).filter((key) => !key.endsWith('?'));
  return { type: 'object', properties: Object.fromEntries(properties), required };
}

/** Spells a compact service out as the MCP tool list that its server would give. */
export function expandCompactService(compact: unknown): JsonObject {
  const { records, tools } = compactSchema.parse(compact);
  const outputSchema = (returns: string): JsonObject => {
    const record = buildObjectSchema(assertDefined(records[returns.replace('[]', '')], `the record "${returns}"`));
    if (!returns.endsWith('[]')) return record;
    const properties = {
      data: { type: 'array', items: record },
      has_more: { type: 'boolean' },
      next_offset: { type: 'integer' },
    };
    return { type: 'object', properties, required: ['data', 'has_more'] };
  };
  return {
    tools: Object.entries(tools).map(([name, { does, takes, returns }]) => ({
      name,
      description: does,
      inputSchema: {
        ...buildObjectSchema(returns?.endsWith('[]') ? { ...takes, ...PAGING } : takes),
        additionalProperties: false,
      },
      outputSchema: returns ? outputSchema(returns) : null,
    })),
  };
}
