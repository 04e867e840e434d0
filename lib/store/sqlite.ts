import { PrismaLibSql } from '@prisma/adapter-libsql';

type Client = ReturnType<PrismaLibSql['createClient']>;
type Transaction = Awaited<ReturnType<Client['transaction']>>;

/**
 * The stock adapter is unsafe when the web app and the command line write at once. Its deferred transactions fail
 * without waiting for the lock, and after a busy error the connection reports writes that it has lost.
 */
export class Sqlite extends PrismaLibSql {
  override createClient(config: Parameters<PrismaLibSql['createClient']>[0]): Client {
    const client = super.createClient(config);
    const execute = client.execute.bind(client);
    client.execute = async (statement: Parameters<Client['execute']>[0]) => {
      try {
        return await execute(statement);
      } catch (error) {
        if (error instanceof Error && 'code' in error && String(error.code).startsWith('SQLITE_BUSY'))
          client.reconnect();
        throw error;
      }
    };
    client.transaction = async () => {
      await client.execute('BEGIN IMMEDIATE');
      const transaction: Pick<Transaction, 'execute' | 'commit' | 'rollback'> = {
        execute,
        commit: () => client.executeMultiple('COMMIT'),
        rollback: () => client.executeMultiple('ROLLBACK'),
      };
      // The adapter uses no other member.
      return transaction as Transaction;
    };
    return client;
  }
}
