import Libsql from 'libsql';

/** Opens every connection to a workspace's file, so that commits are synced to disk and deleted data is zeroed. */
export function connectSqlite(file: string, timeout = 15_000): Libsql.Database {
  const connection = new Libsql(file, { timeout });
  try {
    connection.exec('PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON');
    return connection;
  } catch (error) {
    connection.close();
    throw error;
  }
}
