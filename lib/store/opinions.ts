import type { AnswerCache } from '../graph/second-opinion';
import type { Database } from './database';

// SQLite limits how many values one query may hold.
const CHUNK = 500;

export const answerCache = (database: Database, catalogue: string): AnswerCache => ({
  async get(keys) {
    const found = new Map<string, unknown>();
    for (let at = 0; at < keys.length; at += CHUNK) {
      const rows = await database.opinion.findMany({ where: { id: { in: keys.slice(at, at + CHUNK) } } });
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
