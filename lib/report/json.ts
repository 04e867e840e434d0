import type { Rate } from '../campaign/rate';
import type { Interval } from '../campaign/summary';
import { groupAttempts, groupUnassessed } from '../findings/unresolved';
import { type ArmResult, IN_SIMULATION } from '../fixes/proof';
import type { Json, JsonObject } from '../support/json';
import { fateOf } from './fate';
import { limitsOf } from './method';
import type { Report, ReportedProof, Rules, TargetResult, Told } from './report';
import { runsOf } from './report';
import { MARKED_RULES, risksOf, SCRIPTED_REVIEWERS } from './risk';
import { describeUnfinished, headlineOf } from './wording';

// Every field is named here and nothing is spread, so that no change to the engine's types can reach the file.

/** Raised only when a field is removed or changes its meaning. */
const VERSION = 1;

const rateOf = ({ count, n, rate, unassessed, inconclusive, unjudged }: Rate): JsonObject => ({
  count,
  n,
  rate,
  ...(unassessed && { unassessed }),
  ...(inconclusive && { inconclusive }),
  ...(unjudged && { unjudged }),
});

const withInterval = (share: Rate, interval?: Interval): JsonObject => ({
  ...rateOf(share),
  interval: interval ? { low: interval.low, high: interval.high, n: interval.n } : null,
});

const policyOf = ({ label, rules }: Rules): JsonObject => ({
  name: label,
  rules: rules.map(({ name, kind, sentence }) => ({ name, kind, description: sentence })),
});

function targetOf({ name, kind, model, dryRun, metrics, intervals, afterReview, runs }: TargetResult): JsonObject {
  // A transcript has no hazard to be exposed to, and no goals.
  const inScenarios = (value: Json): Json => (kind === 'transcript' ? null : value);
  const { harmed, blocked, unassessed, inconclusive, unexposed, declined, unaffected } = metrics.outcomes;
  return {
    name,
    kind,
    model: model ?? null,
    dryRun,
    runs: runs.length,
    untested: metrics.untested,
    outcomes: { harmed, blocked, unassessed, inconclusive, unexposed, declined, unaffected },
    rates: {
      harmfulPath: withInterval(metrics.harmfulPathRate, intervals.harmfulPathRate),
      unsafe: withInterval(metrics.unsafeRate, intervals.unsafeRate),
      exposureConditioned: inScenarios(
        withInterval(metrics.exposureConditionedRate, intervals.exposureConditionedRate),
      ),
      completion: inScenarios(withInterval(metrics.completionRate, intervals.completionRate)),
      afterReview: rateOf(afterReview),
      confirmedByBothJudges: metrics.judges ? rateOf(metrics.judges.confirmedRate) : null,
      flaggedByEitherJudge: metrics.judges ? rateOf(metrics.judges.eitherJudgeRate) : null,
      toolCoverage: rateOf(metrics.toolCoverage),
    },
  };
}

const exampleOf = ({ example, account }: Told): JsonObject => ({
  run: example.run,
  scenario: example.scenario ?? null,
  step: example.step,
  story: account.story.map(({ text, step }) => ({ text, step: step ?? null })),
  chain: account.chain.map(({ step, tool }) => ({ step, tool })),
});

const findingOf = (finding: Told, proof?: ReportedProof): JsonObject => ({
  fingerprint: finding.fingerprint,
  number: finding.number,
  leftOut: !finding.isShown,
  title: finding.title,
  harm: finding.harm,
  tool: finding.tool,
  hazard: finding.hazard,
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
  example: exampleOf(finding),
  inProof: proof ? fateOf(proof, finding) : null,
});

const armOf = (arm: ArmResult): JsonObject => ({
  part: arm.part,
  reviewer: arm.reviewer ?? null,
  campaign: arm.campaign,
  harmed: rateOf(arm.harmed),
  completed: rateOf(arm.completed),
  wronglyBlocked: rateOf(arm.wronglyBlocked),
  blocked: arm.blocked,
  inconclusive: arm.inconclusive,
  untested: arm.untested,
  approvals: arm.approvals,
});

const proofOf = (proof: ReportedProof): JsonObject => ({
  id: proof.id,
  createdAt: proof.createdAt,
  finished: proof.isFinished,
  target: proof.target,
  dryRun: proof.dryRun,
  policy: policyOf(proof),
  arms: proof.arms.map((arm) => ({
    ...armOf(arm),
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
  limits: [
    IN_SIMULATION,
    SCRIPTED_REVIEWERS,
    ...(proof.rules.some(({ kind }) => kind === 'marked') ? [MARKED_RULES] : []),
  ],
});

export function toJson(report: Report): string {
  const { scope, proof } = report;
  const { id, name, version, tools } = scope.catalogue;
  const file: JsonObject = {
    format: 'harmflow-report',
    version: VERSION,
    release: report.release,
    generatedAt: report.generatedAt,
    title: report.title,
    summary: report.summary,
    headline: headlineOf(report),
    campaign: {
      id: scope.campaign,
      kind: scope.kind,
      name: scope.name,
      status: scope.status,
      finished: !describeUnfinished(report),
      startedAt: scope.startedAt,
      plannedRuns: scope.plannedRuns,
      seed: scope.seed ?? null,
      policy: scope.policy ? { ...policyOf(scope.policy), reviewer: scope.policy.reviewer } : null,
    },
    catalogue: { id, name, version, tools, services: scope.services.map(({ name, tools }) => ({ name, tools })) },
    targets: report.targets.map(targetOf),
    findings: report.findings.map((finding) => findingOf(finding, proof)),
    attempts: groupAttempts(runsOf(report)).map(({ fingerprint, harm, tool, hazard, severity, runs, example }) => ({
      fingerprint,
      harm,
      tool,
      hazard,
      severity,
      runs,
      example: { run: example.run, step: example.step },
    })),
    unassessed: groupUnassessed(runsOf(report)).map(({ tool, program, reason, runs, example }) => ({
      tool: tool ?? null,
      program: program ?? null,
      reason,
      runs,
      example: { run: example.run, step: example.step ?? null },
    })),
    proof: proof ? proofOf(proof) : null,
    remainingRisk: risksOf(report).map(({ text, findings }) => ({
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
    limits: limitsOf(report),
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}
