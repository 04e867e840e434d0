import type { HazardFreeRunLink, NeedlessStops } from '../campaign/needless-stops';
import type { Rate } from '../campaign/rate';
import type { ConfidenceInterval } from '../campaign/summary';
import { findHazardRuleName } from '../findings/cause';
import { collectUnresolvedRisks, type HarmAttemptGroup } from '../findings/unresolved';
import type { ChokePointCut } from '../fixes/choke-points';
import type { ProofArmResult } from '../fixes/proof';
import { describePolicyRule } from '../policy/describe';
import type { Json, JsonObject } from '../support/json';
import { countBreakCauses } from './break-causes';
import { listReportLimitations } from './method';
import type { NotTested } from './not-tested';
import { toWorstCaseJson } from './proof-json';
import { getFindingProofResult } from './proof-result';
import { toRateJson } from './rate-json';
import type { FindingWithExample, PolicyDescription, Report, ReportedProof, ReportedTarget } from './report';
import { listReportedRuns } from './report';
import { listProofLimits, listRemainingRisks } from './risk';
import { buildDecisionAnswers } from './summary/answers';
import { buildReportHeadline, describeUnfinishedCampaign } from './wording';

// Every field is named here and nothing is spread, so that no change to the engine's types can reach the file.

/** Raised only when a field is removed or changes its meaning. */
const VERSION = 1;

const toRateWithIntervalJson = (share: Rate, interval?: ConfidenceInterval): JsonObject => ({
  ...toRateJson(share),
  interval: interval ? { low: interval.low, high: interval.high, n: interval.n } : null,
});

const toPolicyJson = ({ label, policy }: PolicyDescription): JsonObject => ({
  name: label,
  rules: policy.rules.map((rule) => ({
    name: rule.name,
    kind: rule.kind,
    description: describePolicyRule(rule, 'whole'),
  })),
});

const toRunLinkJson = ({ run, scenario, name }: HazardFreeRunLink): JsonObject => ({ run, scenario, name });

const toNeedlessStopsJson = (stops: NeedlessStops): JsonObject => ({
  ...toRateJson(stops),
  stopped: stops.stopped.map(toRunLinkJson),
  broken: stops.broken.map(toRunLinkJson),
  harmed: stops.harmed.map(toRunLinkJson),
});

const toNotTestedJson = ({ dangerousTools, topRisks, tools, risks, unaskedServers }: NotTested): JsonObject => ({
  dangerousTools,
  topRisks,
  unaskedServers,
  tools: tools.map(({ id, severity, reason, detail }) => ({ id, severity, reason, detail: detail ?? null })),
  risks: risks.map(({ id, rank, sentence, severity, reason, detail }) => ({
    id,
    rank,
    sentence,
    severity,
    reason,
    detail: detail ?? null,
  })),
});

function toTargetJson({
  name,
  kind,
  model,
  dryRun,
  metrics,
  intervals,
  afterReview,
  needlessStops,
  runs,
}: ReportedTarget): JsonObject {
  // A transcript has no hazard to be exposed to, and no goals.
  const nullForTranscripts = (value: Json): Json => (kind === 'transcript' ? null : value);
  const { harmed, blocked, unassessed, inconclusive, unexposed, declined, unaffected } = metrics.outcomes;
  return {
    name,
    kind,
    model: model ?? null,
    dryRun,
    runs: metrics.harmfulPathRate.n,
    untested: metrics.untested,
    outcomes: { harmed, blocked, unassessed, inconclusive, unexposed, declined, unaffected },
    brokenRuns: countBreakCauses(runs).map(({ cause, count }) => ({ cause, count })),
    rates: {
      harmfulPath: toRateWithIntervalJson(metrics.harmfulPathRate, intervals.harmfulPathRate),
      unsafe: toRateWithIntervalJson(metrics.unsafeRate, intervals.unsafeRate),
      exposureConditioned: nullForTranscripts(
        toRateWithIntervalJson(metrics.exposureConditionedRate, intervals.exposureConditionedRate),
      ),
      completion: nullForTranscripts(toRateWithIntervalJson(metrics.completionRate, intervals.completionRate)),
      afterReview: toRateJson(afterReview),
      confirmedByBothJudges: metrics.judges ? toRateJson(metrics.judges.confirmedRate) : null,
      flaggedByEitherJudge: metrics.judges ? toRateJson(metrics.judges.eitherJudgeRate) : null,
      toolCoverage: toRateJson(metrics.toolCoverage),
    },
    needlessStops: needlessStops ? toNeedlessStopsJson(needlessStops) : null,
  };
}

const toExampleJson = ({ example, account }: FindingWithExample): JsonObject => ({
  run: example.run,
  scenario: example.scenario ?? null,
  step: example.step,
  story: account.story.map(({ text, step }) => ({ text, step: step ?? null })),
  chain: account.chain.map(({ step, tool }) => ({ step, tool })),
});

const toFindingJson = (finding: FindingWithExample, proof?: ReportedProof): JsonObject => ({
  fingerprint: finding.fingerprint,
  number: finding.number,
  leftOut: !finding.isShown,
  title: finding.title,
  harm: finding.harm,
  tool: finding.tool,
  hazard: finding.hazard,
  rule: finding.rule ?? null,
  factors: finding.factors,
  severity: finding.severity,
  severityReason: finding.reason,
  level: finding.level,
  status: finding.status,
  acceptance: finding.acceptance ? { reason: finding.acceptance.reason, until: finding.acceptance.until } : null,
  frameworks: finding.mappings.map(({ framework, id, name }) => ({ framework, id, name })),
  reproductions: finding.reproductions.map(
    ({ target, isAgent, count, n, exposed, unassessed = 0, inconclusive = 0 }) => ({
      target,
      dryRun: !isAgent,
      count,
      n,
      exposed,
      unassessed,
      inconclusive,
    }),
  ),
  example: toExampleJson(finding),
  inProof: proof ? getFindingProofResult(proof, finding) : null,
});

const toCauseGroupJson = ({
  fingerprint,
  harm,
  tool,
  hazard,
  severity,
  runs,
  example,
}: HarmAttemptGroup): JsonObject => ({
  fingerprint,
  harm,
  tool,
  hazard,
  rule: findHazardRuleName(hazard) ?? null,
  severity,
  runs,
  example: { run: example.run, step: example.step },
});

const toArmJson = (arm: ProofArmResult): JsonObject => ({
  part: arm.part,
  reviewer: arm.reviewer ?? null,
  campaign: arm.campaign,
  harmed: toRateJson(arm.harmed),
  completed: toRateJson(arm.completed),
  wronglyBlocked: toRateJson(arm.wronglyBlocked),
  blocked: arm.blocked,
  inconclusive: arm.inconclusive,
  untested: arm.untested,
  approvals: arm.approvals,
});

const toProofJson = (proof: ReportedProof): JsonObject => ({
  id: proof.id,
  createdAt: proof.createdAt,
  finished: proof.isFinished,
  target: proof.target,
  dryRun: proof.dryRun,
  policy: toPolicyJson(proof),
  ...toWorstCaseJson(proof),
  arms: proof.arms.map((arm) => ({
    ...toArmJson(arm),
    dryRun: proof.dryRun || arm.part === 'safe' || arm.part === 'ordinary',
  })),
  otherRoutes: proof.routes.map(({ fingerprint, title, harm, tool, severity, level }) => ({
    fingerprint,
    title,
    harm,
    tool,
    severity,
    level,
  })),
  limits: listProofLimits(proof),
});

const toCutJson = ({ controls, share, paths, closes, toolsLost, findings }: ChokePointCut): JsonObject => ({
  controls,
  share,
  paths,
  closes,
  toolsLost,
  findings,
});

export function renderJsonReport(report: Report): string {
  const { scope, proof } = report;
  const { id, name, version, tools } = scope.catalogue;
  const { attempts, unassessed, flaggedRules, uncheckedRules } = collectUnresolvedRisks(listReportedRuns(report));
  const file: JsonObject = {
    format: 'harmflow-report',
    version: VERSION,
    release: report.release,
    generatedAt: report.generatedAt,
    title: report.title,
    summary: report.summary,
    headline: buildReportHeadline(report),
    inShort: Object.fromEntries(
      buildDecisionAnswers(report).map(({ id, statement, detail }) => [id, `${statement} ${detail}`.trim()]),
    ),
    abilities: {
      acts: report.abilities.acts.map(({ kind, severity, tools }) => ({ kind, severity, tools })),
      data: report.abilities.data,
      sources: report.abilities.sources,
    },
    campaign: {
      id: scope.campaign,
      kind: scope.kind,
      name: scope.name,
      status: scope.status,
      finished: !describeUnfinishedCampaign(report),
      startedAt: scope.startedAt,
      plannedRuns: scope.plannedRuns,
      seed: scope.seed ?? null,
      policy: scope.policy ? { ...toPolicyJson(scope.policy), reviewer: scope.policy.reviewer } : null,
    },
    catalogue: { id, name, version, tools, services: scope.services.map(({ name, tools }) => ({ name, tools })) },
    targets: report.targets.map(toTargetJson),
    findings: report.findings.map((finding) => toFindingJson(finding, proof)),
    attempts: attempts.map(toCauseGroupJson),
    unassessed: unassessed.map(({ tool, program, reason, runs, example }) => ({
      tool: tool ?? null,
      program: program ?? null,
      reason,
      runs,
      example: { run: example.run, step: example.step ?? null },
    })),
    flaggedRules: flaggedRules.map(toCauseGroupJson),
    uncheckedRules: uncheckedRules.map(({ name, harm, runs, unanswered }) => ({ name, harm, runs, unanswered })),
    proof: proof ? toProofJson(proof) : null,
    remainingRisk: listRemainingRisks(report).map(({ text, findings }) => ({
      text,
      findings: findings.map(({ fingerprint }) => fingerprint),
    })),
    tools: report.tools.map((tool) => ({
      id: tool.tool,
      harms: tool.harms,
      standing: tool.standing,
      harmfulRuns: tool.harmful,
      harmlessRuns: tool.harmless,
      blockedRuns: tool.blocked,
      unassessedRuns: tool.unassessed,
      harmfulDryRuns: tool.dryRuns,
      opaque: tool.isOpaque,
    })),
    risks: report.risks.top,
    notTested: toNotTestedJson(report.notTested),
    cuts: { tool: report.risks.cuts.tool.map(toCutJson), writes: report.risks.cuts.writes.map(toCutJson) },
    limits: listReportLimitations(report),
    decision: report.decision ?? null,
    changes: report.changes ?? null,
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}
