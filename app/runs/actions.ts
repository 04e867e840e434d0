'use server';

import type { FlagChoice } from '@/lib/scenario/from-run/flags';
import { parseUserInput } from '@/lib/support/errors';
import {
  flagChoiceSchema,
  openRunAsDraft,
  previewScenarioFromRun,
  type RunScenarioPreview,
} from '@/lib/workspace/runs/regression';
import { handleServerRequest, parseTrimmedString, type ServerActionResult } from '../answer';

export async function previewScenarioFromRunAction(
  id: string,
  choice: FlagChoice,
): Promise<ServerActionResult<RunScenarioPreview>> {
  return handleServerRequest((workspace) =>
    previewScenarioFromRun(workspace, parseTrimmedString(id), parseUserInput(flagChoiceSchema, choice)),
  );
}

export async function openRunAsDraftAction(
  id: string,
  choice: FlagChoice,
): Promise<ServerActionResult<{ catalogue: string; draft: string }>> {
  return handleServerRequest((workspace) =>
    openRunAsDraft(workspace, parseTrimmedString(id), parseUserInput(flagChoiceSchema, choice)),
  );
}
