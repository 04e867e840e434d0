import { z } from 'zod';
import { jsonSchema } from '../support/json';
import type { Database } from './database';
import { withoutNulCharacters } from './run-rows';

const questionSchema = z.object({
  tool: z.string(),
  arguments: jsonSchema,
  /** The arguments were too long to store whole. */
  isCut: z.boolean(),
  hasMaskedValues: z.boolean(),
  objections: z.array(z.object({ rule: z.string(), reason: z.string() })),
  /** The servers file. */
  gateway: z.string(),
  client: z.string(),
  policy: z.string(),
  /** The connection's record, if it could be stored. */
  run: z.string().optional(),
});
export type GatewayQuestionContent = z.infer<typeof questionSchema>;

const stateSchema = z.enum(['waiting', 'approved', 'refused', 'withdrawn']);
export type GatewayQuestionState = z.infer<typeof stateSchema>;

export interface GatewayQuestion extends GatewayQuestionContent {
  id: string;
  /** The gateway that waits. */
  process: string;
  /** In milliseconds since 1970. */
  expiresAt: number;
}

/** Adding it again changes nothing. */
export async function addGatewayQuestion(
  database: Database,
  { id, process, expiresAt, ...content }: GatewayQuestion,
): Promise<void> {
  const create = { id, process, expiresAt: new Date(expiresAt), content: JSON.stringify(content) };
  await database.gatewayQuestion.upsert({ where: { id }, create, update: {}, select: { id: true } });
}

export async function findGatewayQuestionState(
  database: Database,
  id: string,
): Promise<GatewayQuestionState | undefined> {
  const where = { id: withoutNulCharacters(id) };
  const row = await database.gatewayQuestion.findUnique({ where, select: { state: true } });
  return row ? stateSchema.parse(row.state) : undefined;
}

/** The soonest to expire comes first. */
export async function findWaitingGatewayQuestions(database: Database): Promise<GatewayQuestion[]> {
  const rows = await database.gatewayQuestion.findMany({
    where: { state: 'waiting', expiresAt: { gt: new Date() } },
    orderBy: [{ expiresAt: 'asc' }, { id: 'asc' }],
  });
  return rows.map(({ id, process, expiresAt, content }) => ({
    ...questionSchema.parse(JSON.parse(content)),
    id,
    process,
    expiresAt: expiresAt.getTime(),
  }));
}

/** Ends a question that still waits, and returns whether it did. Of any concurrent callers, only one gets true. */
export async function settleGatewayQuestion(
  database: Database,
  id: string,
  state: Exclude<GatewayQuestionState, 'waiting'>,
): Promise<boolean> {
  const where = { id: withoutNulCharacters(id), state: 'waiting', expiresAt: { gt: new Date() } };
  return (await database.gatewayQuestion.updateMany({ where, data: { state } })).count > 0;
}

export async function deleteGatewayQuestionsBefore(database: Database, time: Date): Promise<void> {
  await database.gatewayQuestion.deleteMany({ where: { expiresAt: { lt: time } } });
}
