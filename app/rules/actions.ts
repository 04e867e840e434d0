'use server';

import type { ScenarioVocabulary } from '@/lib/scenario/completion/complete';
import { parseUserInput } from '@/lib/support/errors';
import { checkTypedRule, type TypedRule, type TypedRuleCheck, typedRuleSchema } from '@/lib/workspace/rules/check';
import { changeDeploymentRule, type RuleChange, ruleChangeSchema } from '@/lib/workspace/rules/deployment-rules';
import {
  getRuleDraftProgress,
  type RuleDraftProgress,
  startRuleDrafting,
  stopRuleDrafting,
} from '@/lib/workspace/rules/drafting';
import { loadCompletionVocabulary } from '@/lib/workspace/rules/vocabulary';
import { handleAndRefreshPage, handleServerRequest, parseTrimmedString, type ServerActionResult } from '../answer';

export async function loadCompletionVocabularyAction(
  catalogue: string,
): Promise<ServerActionResult<ScenarioVocabulary>> {
  return handleServerRequest((workspace) => loadCompletionVocabulary(workspace, parseTrimmedString(catalogue)));
}

export async function checkTypedRuleAction(
  catalogue: string,
  rule: TypedRule,
): Promise<ServerActionResult<TypedRuleCheck>> {
  return handleServerRequest((workspace) =>
    checkTypedRule(workspace, parseTrimmedString(catalogue), parseUserInput(typedRuleSchema, rule)),
  );
}

export async function changeDeploymentRuleAction(
  catalogue: string,
  change: RuleChange,
): Promise<ServerActionResult<unknown>> {
  return handleAndRefreshPage((workspace) =>
    changeDeploymentRule(workspace, parseTrimmedString(catalogue), parseUserInput(ruleChangeSchema, change)),
  );
}

export async function startRuleDraftingAction(
  catalogue: string,
  model: string,
  text: string,
): Promise<ServerActionResult<string>> {
  return handleServerRequest((workspace) =>
    startRuleDrafting(workspace, parseTrimmedString(catalogue), parseTrimmedString(model), parseTrimmedString(text)),
  );
}

export async function getRuleDraftProgressAction(job: string): Promise<ServerActionResult<RuleDraftProgress>> {
  return handleServerRequest(async (workspace) => getRuleDraftProgress(workspace, parseTrimmedString(job)));
}

export async function stopRuleDraftingAction(job: string): Promise<ServerActionResult<unknown>> {
  return handleServerRequest(async (workspace) => stopRuleDrafting(workspace, parseTrimmedString(job)));
}
