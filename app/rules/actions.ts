'use server';

import type { ScenarioVocabulary } from '@/lib/scenario/completion/complete';
import { parseUserInput } from '@/lib/support/errors';
import { checkTypedRule, type TypedRule, type TypedRuleCheck, typedRuleSchema } from '@/lib/workspace/rules/check';
import { loadCompletionVocabulary } from '@/lib/workspace/rules/vocabulary';
import { handleServerRequest, parseTrimmedString, type ServerActionResult } from '../answer';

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
