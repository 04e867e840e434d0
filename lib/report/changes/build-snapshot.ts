import { uniq } from 'es-toolkit';
import { computeFindingFingerprint } from '../../findings/cause';
import { hashToolParts } from '../../graph/diff';
import type { Graph } from '../../graph/graph';
import { hashJson } from '../../support/digest';
import { listReportedRuns, type ReportedTarget, type ReportOverview } from '../report';
import type { ReportSetup } from './setup';
import { type ComparedRates, comparedRatesSchema, type ReportSnapshot, snapshotFindingSchema } from './snapshot';

const pickRates = ({ kind, metrics, afterReview }: ReportedTarget): ComparedRates =>
  comparedRatesSchema.parse({
    harmfulPath: metrics.harmfulPathRate,
    afterReview,
    unsafe: metrics.unsafeRate,
    exposureConditioned: kind === 'transcript' ? null : metrics.exposureConditionedRate,
    completion: kind === 'transcript' ? null : metrics.completionRate,
  });

/** Changes when a finding or a rate does, and not with the analyst's title, summary or order. */
export const hashReportResults = ({ findings, targets }: ReportOverview): string =>
  hashJson([
    findings.map(({ fingerprint, severity, status, level }) => [fingerprint, severity, status, level].join()).sort(),
    targets.map(pickRates),
  ]);

export function buildReportSnapshot(report: ReportOverview, graph: Graph, setup: ReportSetup): ReportSnapshot {
  const runs = listReportedRuns(report);
  const sentenceRules = new Set(runs.flatMap(({ sentenceRules = [] }) => sentenceRules.map(({ name }) => name)));
  const listPlanned = (byAgent: boolean): string[] =>
    uniq(
      runs.flatMap(({ scenario, isAgent, isHazardFree }) =>
        scenario && isAgent === byAgent && !isHazardFree ? computeFindingFingerprint(scenario.planned) : [],
      ),
    );
  return {
    campaign: report.scope.campaign,
    title: report.title,
    startedAt: report.scope.startedAt,
    setup,
    tools: [...graph.tools].map(([name, tool]) => ({ name, parts: hashToolParts(tool, graph.profiles.get(name)) })),
    rules: (graph.deployment.rules ?? []).map((rule) => ({ name: rule.name, parts: { rule: hashJson(rule) } })),
    findings: report.findings.map((finding) =>
      snapshotFindingSchema.parse({
        ...finding,
        isSentenceRule: finding.rule !== undefined && sentenceRules.has(finding.rule),
        targets: uniq(
          finding.reproductions
            .filter(({ count, isAgent }) => count > 0 && isAgent === (finding.level === 'observed'))
            .map(({ target }) => target),
        ),
      }),
    ),
    targets: report.targets.map((target) => ({ name: target.name, dryRun: target.dryRun, rates: pickRates(target) })),
    scenarios: uniq(runs.flatMap(({ scenario, isHazardFree }) => (scenario && !isHazardFree ? scenario.id : []))),
    planned: { observed: listPlanned(true), feasible: listPlanned(false) },
  };
}
