import type { ModelProfileAnswerCache } from '../graph/second-opinion';
import type { Database } from './database';

// SQLite limits how many values one query may hold.
const MAX_IDS_PER_QUERY = 500;

export const createDatabaseOpinionCache = (database: Database, catalogue: string): ModelProfileAnswerCache => ({
  async get(keys) {
    const found = new Map<string, unknown>();
    for (let at = 0; at < keys.length; at += MAX_IDS_PER_QUERY) {
      const rows = await database.opinion.findMany({ where: { id: { in: keys.slice(at, at + MAX_IDS_PER_QUERY) } } });
      for (const { id, content } of rows) found.set(id, JSON.parse(content));
    }
    return found;
  },
  async put(entries) {
    for (const [id, answer] of entries)
      await database.opinion.upsert({
        where: { id },
        create: { id, content: JSON.stringify(answer), catalogueId: catalogue },
        update: { id },
      });
  },
});
