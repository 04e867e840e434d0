import { join } from 'node:path';
import type { GatewayQuestion } from '../../store/gateway-questions';
import {
  deleteFinishedGatewayRecord,
  findGatewayRecords,
  type GatewayRecordSummary,
} from '../../store/gateway-records';
import { countPinnedServers } from '../../store/gateway-servers';
import { withoutNulCharacters } from '../../store/run-rows';
import { InputError } from '../../support/errors';
import type { Workspace } from '../workspace';
import type { GatewayLaunch } from './client-lines';
import { loadWaitingQuestions } from './questions';
import { loadKeepDays } from './retention';
import { loadWithheldTools, type WithheldTool } from './withheld';

const MAX_RECORDS_LISTED = 50;

/** `msLeft` is by this process's clock, which a browser's may not match. */
export type ShownQuestion = GatewayQuestion & { msLeft: number };

export interface GatewayOverview {
  questions: ShownQuestion[];
  withheld: WithheldTool[];
  /** The latest, of `total`. */
  records: GatewayRecordSummary[];
  total: number;
  pinnedServers: number;
  keepDays: number;
}

export async function loadGatewayOverview(workspace: Workspace): Promise<GatewayOverview> {
  const questions = await loadWaitingQuestions(workspace);
  return {
    withheld: await loadWithheldTools(workspace),
    ...(await findGatewayRecords(workspace.database, MAX_RECORDS_LISTED)),
    pinnedServers: await countPinnedServers(workspace.database),
    keepDays: await loadKeepDays(workspace),
    questions: questions.map((question) => ({ ...question, msLeft: question.expiresAt - Date.now() })),
  };
}

export async function deleteGatewayRecord({ database }: Workspace, id: string): Promise<void> {
  if (!(await deleteFinishedGatewayRecord(database, withoutNulCharacters(id))))
    throw new InputError('That record is still being written or judged, or is gone already.');
}

/** Paths are absolute, since a desktop client has neither the shell's PATH nor its variables. */
export function getGatewayLaunch({ home, database }: Workspace): GatewayLaunch {
  const built = process.env.HARMFLOW_ENGINES;
  return {
    command: built ? [process.execPath, join(built, '..', 'bin', 'harmflow.mjs')] : ['harmflow'],
    home,
    usesPostgres: Boolean(database.postgresUrl),
  };
}
