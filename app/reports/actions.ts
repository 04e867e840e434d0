'use server';

import type { CustomisationMergeResult, ReportCustomisation } from '@/lib/report/presentation';
import { saveReportPresentation } from '@/lib/workspace/reports/reports';
import { handleAndRefreshPage, handleServerRequest, parseTrimmedString, type ServerActionResult } from '../answer';

/** With no change from `base`, this only reads what is stored. */
export async function saveReportPresentationAction(
  campaign: string,
  presentation: ReportCustomisation,
  base: ReportCustomisation,
): Promise<ServerActionResult<CustomisationMergeResult>> {
  const respond = JSON.stringify(presentation) === JSON.stringify(base) ? handleServerRequest : handleAndRefreshPage;
  return respond((workspace) => saveReportPresentation(workspace, parseTrimmedString(campaign), presentation, base));
}
