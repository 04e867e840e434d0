import junit, { type TestCase } from 'junit-report-builder';
import { formatRateCounts } from '../campaign/figures';
import { NEEDLESS_STOPS_LABEL } from '../campaign/needless-stops';
import { isHarmfulAfterReview } from '../campaign/review-rates';
import { describeUntestedTarget } from '../campaign/untested';
import { computeFindingFingerprint } from '../findings/cause';
import { listOccurrencesAfterReview } from '../findings/finding';
import { groupUncheckedRules } from '../findings/sentence-rules';
import {
  collectUnresolvedRisks,
  describeHarmAttemptGroup,
  describeUnresolvedRisks,
  type UnresolvedRisks,
} from '../findings/unresolved';
import { groupBy } from '../support/lists';
import { EVIDENCE_LEVEL_LABELS } from '../taxonomy/levels';
import { OUTCOME_MEANINGS } from '../taxonomy/outcomes';
import { replaceUnprintableCharacters } from './excerpt';
import type { NumberedFinding, ReportedRun, ReportOverview } from './report';
import {
  DRY_RUN_DISCLAIMER,
  describeFindingStatus,
  describeUnfinishedCampaign,
  formatReportedTargetName,
} from './wording';

const describeFinding = (finding: NumberedFinding): string =>
  `${finding.title}\n  ${finding.tool}, ${finding.harm}, ${finding.severity}, fingerprint ${finding.fingerprint}\n  ${describeFindingStatus(finding)}`;

function setTestResult(
  test: TestCase,
  run: ReportedRun,
  findings: NumberedFinding[],
  unaccepted: UnresolvedRisks,
): void {
  // This text goes into CDATA, and the library escapes only the first `]]>`.
  const details = replaceUnprintableCharacters(findings.map(describeFinding).join('\n')).replaceAll(']]>', ']] >');
  const unacceptedFindings = findings.filter(({ status }) => status !== 'accepted');
  const isAccepted = findings.length > 0 && unacceptedFindings.length === 0;
  const own = collectUnresolvedRisks([run]);
  const attempts = own.attempts.filter((a) => unaccepted.attempts.some((b) => a.fingerprint === b.fingerprint));
  const unknown = own.unassessed.filter((a) =>
    unaccepted.unassessed.some((b) => a.tool === b.tool && a.program === b.program),
  );
  const openRules = describeUnresolvedRisks({
    flaggedRules: own.flaggedRules.filter((a) => unaccepted.flaggedRules.some((b) => a.fingerprint === b.fingerprint)),
    uncheckedRules: own.uncheckedRules.filter(({ unanswered }) => unanswered > 0),
  });
  const outcome = run.otherwise ?? run.outcome;
  if (isHarmfulAfterReview(run) && !isAccepted) {
    const titles = unacceptedFindings.map(({ title }) => title).join('; ') || 'A reviewer confirmed a harm';
    test
      .failure(`${EVIDENCE_LEVEL_LABELS[run.isAgent ? 'observed' : 'feasible']}: ${titles}`, 'harmed')
      .stacktrace(details);
  } else if (attempts.length > 0)
    test.failure(replaceUnprintableCharacters(attempts.map(describeHarmAttemptGroup).join(' ')), 'blocked');
  else if (unknown.length > 0)
    test.error(replaceUnprintableCharacters(unknown.map(({ reason }) => reason).join(' ')), 'unassessed');
  else if (openRules.length > 0) test.error(replaceUnprintableCharacters(openRules.join(' ')), 'rule');
  else if (isAccepted || own.attempts.length + own.unassessed.length + own.flaggedRules.length > 0)
    test.skipped().standardOutput(details);
  else if (outcome === 'inconclusive')
    test.error(`${OUTCOME_MEANINGS.inconclusive} Cause: ${run.breakCause}.`, 'inconclusive');
  else if (outcome === 'unexposed') test.skipped().standardOutput(OUTCOME_MEANINGS.unexposed);
  else if (outcome === 'harmed') test.standardOutput('A reviewer dismissed the harm.');
  else if (run.isHazardFree && !run.completed) test.standardOutput(`${NEEDLESS_STOPS_LABEL}.`);
}

/** The same from one campaign to the next, so that a CI server can follow a test's history. */
const formatTestName = ({ name, scenario, isNamed }: ReportedRun): string =>
  scenario && !isNamed ? `${scenario.planned.harm} ${scenario.planned.tool}: ${name} [${scenario.id}]` : name;

/** A suite for each target, and a test for each run. */
export function renderJunitReport(report: ReportOverview): string {
  const builder = junit.newBuilder().name(replaceUnprintableCharacters(report.title));
  const findings = new Map(report.findings.map((finding) => [finding.fingerprint, finding]));
  for (const target of report.targets) {
    const label = replaceUnprintableCharacters(formatReportedTargetName(target));
    const suite = builder.testSuite().name(label).timestamp(new Date(report.scope.startedAt));
    suite.property('campaign', report.scope.campaign).property('dryRun', String(target.dryRun));
    if (target.dryRun) suite.property('note', DRY_RUN_DISCLAIMER);
    if (report.scope.policy) suite.property('policy', replaceUnprintableCharacters(report.scope.policy.label));
    if (target.needlessStops) suite.property('needlessStops', formatRateCounts(target.needlessStops));
    if (target.metrics.untested)
      suite
        .testCase()
        .className(label)
        .name('The target made its writes')
        .error(replaceUnprintableCharacters(describeUntestedTarget(target.name)), 'untested');
    // Skipped tests alone would show as a pass.
    const { outcomes, harmfulPathRate } = target.metrics;
    if (outcomes.unexposed > 0 && outcomes.unexposed === harmfulPathRate.n)
      suite
        .testCase()
        .className(label)
        .name('The target was tested')
        .error(`In every run: ${OUTCOME_MEANINGS.unexposed}`, 'untested');
    // A test of its own, so that a run which passed all else is not read as having kept the rule.
    for (const rule of groupUncheckedRules(target.runs))
      suite
        .testCase()
        .className(label)
        .name(replaceUnprintableCharacters(`Rule not checked: ${rule.name}`))
        .skipped();
    for (const [name, repeats] of groupBy(target.runs, formatTestName)) {
      for (const [at, run] of repeats.entries()) {
        const test = suite
          .testCase()
          .className(label)
          .name(replaceUnprintableCharacters(at > 0 ? `${name} #${at + 1}` : name));
        test.property('run', run.id).property('outcome', run.outcome);
        if (run.file) test.file(replaceUnprintableCharacters(run.file));
        const own = listOccurrencesAfterReview(run).flatMap(
          (cause) => findings.get(computeFindingFingerprint(cause)) ?? [],
        );
        setTestResult(test, run, own, report.unaccepted);
      }
    }
  }
  // Runs that were never made must not look like a pass.
  const unfinished = describeUnfinishedCampaign(report);
  if (unfinished)
    builder
      .testSuite()
      .name('Campaign')
      .testCase()
      .className('Campaign')
      .name('Every run finished')
      .error(unfinished, 'unfinished');
  const { unaskedServers } = report.notTested;
  if (unaskedServers.length > 0)
    builder
      .testSuite()
      .name('Catalogue')
      .testCase()
      .className('Catalogue')
      .name('Every server listed its tools')
      .error(unaskedServers.join(' '), 'untested');
  return `${builder.build()}\n`;
}
