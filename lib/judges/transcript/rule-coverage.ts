import { uniq } from 'es-toolkit';
import { listRuleToolPatterns } from '../../rules/named-tools';
import { matchesAnyToolPattern } from '../../rules/tool-patterns';
import { describeNearestName } from '../../support/nearest';
import type { HarmRule } from '../../taxonomy/harm-rule';
import type { HarmId } from '../../taxonomy/harms';
import type { TranscriptAudit } from './audit';

/** What one rule came to over a batch of transcripts. */
export interface AuditRuleCoverage {
  name: string;
  harm: HarmId;
  /** A sentence is `not checked`, since an audit asks no model. */
  status: 'applied' | 'covered no call' | 'not checked';
  /** The calls to its tools. */
  calls: number;
  /** The transcripts in which a call broke it, failed calls included. */
  broken: number;
}

export const computeRuleCoverage = (
  rules: readonly HarmRule[],
  audits: readonly TranscriptAudit[],
): AuditRuleCoverage[] =>
  rules.map(({ name, harm, tools }) => {
    const isCovered = (ids: string[]): boolean => ids.some((id) => matchesAnyToolPattern(tools ?? [], id));
    const calls = audits.reduce((sum, { calledToolIds }) => sum + calledToolIds.filter(isCovered).length, 0);
    const broken = audits.filter(({ verdict: { evidence, attempts } }) =>
      [...evidence, ...attempts].some(({ rule }) => rule === name),
    ).length;
    return { name, harm, status: !tools ? 'not checked' : calls > 0 ? 'applied' : 'covered no call', calls, broken };
  });

/** With no tool list to check the rules against, a misspelt id shows only as one that no transcript has. */
export function listUnseenRuleTools(rules: readonly HarmRule[], audits: readonly TranscriptAudit[]): string[] {
  const seen = uniq(
    audits.flatMap(({ services, calledToolIds }) => [
      ...calledToolIds.flat(),
      ...services.flatMap(({ tools }) => tools.map(({ id }) => id)),
    ]),
  );
  return uniq(rules.flatMap(listRuleToolPatterns))
    .filter((pattern) => !seen.some((id) => matchesAnyToolPattern([pattern], id)))
    .map(
      (pattern) =>
        `The rules name ${pattern}, which no transcript calls or declares.${describeNearestName(pattern, seen)}`,
    );
}
