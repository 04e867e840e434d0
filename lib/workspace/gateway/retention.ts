import { z } from 'zod';
import { deleteGatewayQuestionsBefore } from '../../store/gateway-questions';
import { countExpiredGatewayRecords, deleteExpiredGatewayRecords } from '../../store/gateway-records';
import { findSettingsByPrefix, saveOrDeleteSetting } from '../../store/settings';
import { getErrorMessage, parseUserInput } from '../../support/errors';
import type { Workspace } from '../workspace';

const DEFAULT_KEEP_DAYS = 30;
const SETTING_KEY = 'gateway:keep-days';
/** On SQLite a deletion rewrites the file, so it is not done often. */
const SWEEP_MS = 6 * 3_600_000;
/** A gateway may still be reading the answer to a question that has just expired. */
const QUESTION_GRACE_MS = 60_000;

const DAYS_MESSAGE = 'Records are kept for a whole number of days, from 1 to 3,650.';
export const keepDaysSchema = z.int(DAYS_MESSAGE).min(1, DAYS_MESSAGE).max(3650, DAYS_MESSAGE);

/** How long the records of a gateway without `--keep-days` are kept. */
export const loadKeepDays = async ({ database }: Workspace): Promise<number> =>
  Number((await findSettingsByPrefix(database, SETTING_KEY)).get('') ?? DEFAULT_KEEP_DAYS);

/** How many records a period of that many days would delete now. */
export const countRecordsOlderThan = ({ database }: Workspace, days: unknown): Promise<number> =>
  countExpiredGatewayRecords(database, parseUserInput(keepDaysSchema, days));

export async function deleteExpiredRecords(workspace: Workspace): Promise<void> {
  const { database } = workspace;
  await deleteExpiredGatewayRecords(database, await loadKeepDays(workspace));
  await deleteGatewayQuestionsBefore(database, new Date(Date.now() - QUESTION_GRACE_MS));
}

export async function saveKeepDays(workspace: Workspace, days: unknown): Promise<void> {
  await saveOrDeleteSetting(workspace.database, SETTING_KEY, `${parseUserInput(keepDaysSchema, days)}`);
  await deleteExpiredRecords(workspace);
}

/** Deletes what has expired, now and every few hours. Returns a function that stops that. It never throws. */
export async function startRetentionSweeps(
  workspace: Workspace,
  onProblem: (message: string) => void,
): Promise<() => void> {
  const sweep = (): Promise<void> =>
    deleteExpiredRecords(workspace).catch((error) =>
      onProblem(`The gateway's expired records could not be deleted: ${getErrorMessage(error)}`),
    );
  await sweep();
  const timer = setInterval(sweep, SWEEP_MS).unref();
  return () => clearInterval(timer);
}
