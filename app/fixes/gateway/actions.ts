'use server';

import { z } from 'zod';
import { parseUserInput } from '@/lib/support/errors';
import { getCatalogue } from '@/lib/workspace/catalogues/catalogues';
import type { GatewayLaunch } from '@/lib/workspace/gateway/client-lines';
import { deleteGatewayRecord, getGatewayLaunch } from '@/lib/workspace/gateway/overview';
import { answerGatewayQuestion } from '@/lib/workspace/gateway/questions';
import { countRecordsOlderThan, saveKeepDays } from '@/lib/workspace/gateway/retention';
import { describeTakenSamples, takeResultShapesAsSamples } from '@/lib/workspace/gateway/samples';
import { acceptWithheldTool } from '@/lib/workspace/gateway/withheld';
import { handleAndRefreshPage, handleServerRequest, parseTrimmedString, type ServerActionResult } from '../../answer';

export async function answerGatewayQuestionAction(id: string, isApproved: boolean): Promise<ServerActionResult<void>> {
  return handleAndRefreshPage((workspace) =>
    answerGatewayQuestion(workspace, parseTrimmedString(id), parseUserInput(z.boolean(), isApproved)),
  );
}

export async function acceptWithheldToolAction(digest: string): Promise<ServerActionResult<string>> {
  return handleAndRefreshPage((workspace) => acceptWithheldTool(workspace, parseTrimmedString(digest)));
}

export async function countExpiringRecordsAction(days: number): Promise<ServerActionResult<number>> {
  return handleServerRequest((workspace) => countRecordsOlderThan(workspace, days));
}

export async function saveKeepDaysAction(days: number): Promise<ServerActionResult<void>> {
  return handleAndRefreshPage((workspace) => saveKeepDays(workspace, days));
}

export async function deleteGatewayRecordAction(id: string): Promise<ServerActionResult<void>> {
  return handleAndRefreshPage((workspace) => deleteGatewayRecord(workspace, parseTrimmedString(id)));
}

/** Returns what was done, in sentences. */
export async function takeGatewaySamplesAction(catalogue: string): Promise<ServerActionResult<string[]>> {
  return handleAndRefreshPage(async (workspace) =>
    describeTakenSamples(await takeResultShapesAsSamples(workspace, parseTrimmedString(catalogue))),
  );
}

export async function loadGatewayLaunchAction(
  catalogue: string,
): Promise<ServerActionResult<{ launch: GatewayLaunch; catalogueName: string }>> {
  return handleServerRequest(async (workspace) => ({
    launch: getGatewayLaunch(workspace),
    catalogueName: (await getCatalogue(workspace, parseTrimmedString(catalogue))).name,
  }));
}
