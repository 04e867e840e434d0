'use server';

import { handleServerRequest, parseTrimmedString, readUploadedFile, type ServerActionResult } from '@/app/answer';
import { identifyReportCopy, type ReportCopy } from '@/lib/report/decision/copy';
import {
  prepareReportForDecision,
  type ReportForDecision,
  recordReportDecision,
} from '@/lib/workspace/reports/decisions';

export async function prepareReportForDecisionAction(
  campaign: string,
  since?: string,
): Promise<ServerActionResult<ReportForDecision>> {
  return handleServerRequest((workspace) =>
    prepareReportForDecision(workspace, parseTrimmedString(campaign), parseTrimmedString(since ?? '') || undefined),
  );
}

/** The decision is on the uploaded file if there is one, and otherwise on the copy that the page was opened with. */
export async function recordReportDecisionAction(
  campaign: string,
  opened: ReportCopy,
  form: FormData,
): Promise<ServerActionResult<void>> {
  return handleServerRequest(async (workspace) => {
    const file = form.has('isSent') ? await readUploadedFile(form) : undefined;
    const { files: _, ...fields } = Object.fromEntries(form);
    const given = { ...fields, until: form.get('until') || undefined };
    await recordReportDecision(
      workspace,
      parseTrimmedString(campaign),
      given,
      file ? identifyReportCopy(file) : opened,
    );
  });
}
