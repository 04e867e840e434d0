import Libsql from 'libsql';

/** Every connection to a workspace's file is opened here: a commit waits for the disk, and freed room is zeroed. */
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
