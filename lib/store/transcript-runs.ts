import type { Database } from './database';
import type { Prisma } from './generated/sqlite/client';
import { withoutNulCharacters } from './run-rows';
import { buildToolTagFilter } from './runs-by-tool';

/**
 * One audit's transcripts, or a catalogue's. Those include any other's that call one of its `tools`, since an audit or
 * a gateway often makes a catalogue of its own.
 */
export type TranscriptSelection = { campaign: string } | { catalogue: string; tools: string[] };

/** The transcripts that have been audited, newest first. */
export async function findTranscriptRunIds(database: Database, selection: TranscriptSelection): Promise<string[]> {
  const chosen: Prisma.RunWhereInput =
    'campaign' in selection
      ? { campaignId: withoutNulCharacters(selection.campaign) }
      : {
          OR: [
            { version: { catalogueId: selection.catalogue } },
            { tags: { some: buildToolTagFilter(selection.tools) } },
          ],
        };
  const rows = await database.run.findMany({
    where: { ...chosen, scenarioId: null, outcome: { not: null } },
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    select: { id: true },
  });
  return rows.map(({ id }) => id);
}
