import { z } from 'zod';
import { hashJson } from '../support/digest';
import { jsonSchema } from '../support/json';
import { type Database, runLockedTransaction, type Transaction } from './database';

const definitionSchema = z.object({
  /** Of the definition as the server gave it. */
  digest: z.string(),
  /** With its keys sorted and its credentials masked. */
  definition: jsonSchema,
  /** How many characters the mask hid. */
  maskedLength: z.number(),
  seenAt: z.string(),
});
export type SeenToolDefinition = z.infer<typeof definitionSchema>;

const pinnedServerSchema = z.object({
  /** The servers file. */
  gateway: z.string(),
  service: z.string(),
  tools: z.array(
    z.object({ name: z.string(), pinned: definitionSchema.optional(), withheld: definitionSchema.optional() }),
  ),
});
export type PinnedServer = z.infer<typeof pinnedServerSchema>;
export type PinnedServerKey = Pick<PinnedServer, 'gateway' | 'service'>;

const toServerId = ({ gateway, service }: PinnedServerKey): string => hashJson([gateway, service]);
const parseServerRow = ({ content }: { content: string }): PinnedServer =>
  pinnedServerSchema.parse(JSON.parse(content));

export async function findPinnedServer(database: Transaction, key: PinnedServerKey): Promise<PinnedServer | undefined> {
  const row = await database.gatewayServer.findUnique({ where: { id: toServerId(key) } });
  return row ? parseServerRow(row) : undefined;
}

/** `revise` sees the latest pins inside the transaction, since several gateways and a person may write at once. */
export const revisePinnedServer = (
  database: Database,
  key: PinnedServerKey,
  revise: (latest?: PinnedServer) => PinnedServer,
): Promise<PinnedServer> =>
  runLockedTransaction(database, 'pins', async (transaction) => {
    const [id, server] = [toServerId(key), revise(await findPinnedServer(transaction, key))];
    const row = { hasWithheld: server.tools.some(({ withheld }) => withheld), content: JSON.stringify(server) };
    await transaction.gatewayServer.upsert({
      where: { id },
      create: { id, ...row },
      update: row,
      select: { id: true },
    });
    return server;
  });

export const findServersWithWithheldTools = async (database: Database): Promise<PinnedServer[]> =>
  (await database.gatewayServer.findMany({ where: { hasWithheld: true }, orderBy: { id: 'asc' } })).map(parseServerRow);

export const countPinnedServers = (database: Database): Promise<number> => database.gatewayServer.count();
