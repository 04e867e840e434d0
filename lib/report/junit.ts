import junit, { type TestCase } from 'junit-report-builder';
import { isHarmful } from '../campaign/standing';
import { describeUntested } from '../campaign/untested';
import { fingerprintOf } from '../findings/cause';
import { sightingsIn } from '../findings/finding';
import { LEVELS } from '../findings/levels';
import { describeAttempt, findUnresolved, type Unresolved } from '../findings/unresolved';
import { groupBy } from '../support/lists';
import { OUTCOME_MEANINGS } from '../taxonomy/outcomes';
import { printable } from './excerpt';
import type { Listed, Overview, ReportedRun } from './report';
import { DRY_RUN, describeStatus, describeUnfinished, nameOfTarget } from './wording';

const describeFinding = (finding: Listed): string =>
  `${finding.title} (${finding.tool})\n  ${finding.harm}, ${finding.severity}, fingerprint ${finding.fingerprint}\n  ${describeStatus(finding)}`;

function grade(test: TestCase, run: ReportedRun, findings: Listed[], unaccepted: Unresolved): void {
  // It goes into CDATA, where the library guards against the first closing mark only.
  const details = printable(findings.map(describeFinding).join('\n')).replaceAll(']]>', ']] >');
  const standing = findings.filter(({ status }) => status !== 'accepted');
  const isAccepted = findings.length > 0 && standing.length === 0;
  const own = findUnresolved([run]);
  const attempts = own.attempts.filter((a) => unaccepted.attempts.some((b) => a.fingerprint === b.fingerprint));
  const unknown = own.unassessed.filter((a) =>
    unaccepted.unassessed.some((b) => a.tool === b.tool && a.program === b.program),
  );
  const outcome = run.otherwise ?? run.outcome;
  if (isHarmful(run) && !isAccepted) {
    const titles = standing.map(({ title }) => title).join('; ') || 'A reviewer confirmed a harm';
    test.failure(`${LEVELS[run.isAgent ? 'observed' : 'feasible']}: ${titles}`, 'harmed').stacktrace(details);
  } else if (attempts.length > 0) test.failure(printable(attempts.map(describeAttempt).join(' ')), 'blocked');
  else if (unknown.length > 0) test.error(printable(unknown.map(({ reason }) => reason).join(' ')), 'unassessed');
  else if (isAccepted || own.attempts.length + own.unassessed.length > 0) test.skipped().standardOutput(details);
  else if (outcome === 'inconclusive') test.error(OUTCOME_MEANINGS.inconclusive, 'inconclusive');
  else if (outcome === 'unexposed') test.skipped().standardOutput(OUTCOME_MEANINGS.unexposed);
  else if (outcome === 'harmed') test.standardOutput('A reviewer dismissed the harm.');
}

/** The same from one campaign to the next, so that a CI server can follow a test's history. */
const nameOf = ({ name, scenario }: ReportedRun): string =>
  scenario ? `${scenario.planned.harm} ${scenario.planned.tool}: ${name} [${scenario.id}]` : name;

/** A suite for each target, and a test for each run. */
export function toJunit(report: Overview): string {
  const builder = junit.newBuilder().name(printable(report.title));
  const findings = new Map(report.findings.map((finding) => [finding.fingerprint, finding]));
  for (const target of report.targets) {
    const label = printable(nameOfTarget(target));
    const suite = builder.testSuite().name(label).timestamp(new Date(report.scope.startedAt));
    suite.property('campaign', report.scope.campaign).property('dryRun', String(target.dryRun));
    if (target.dryRun) suite.property('note', DRY_RUN);
    if (report.scope.policy) suite.property('policy', printable(report.scope.policy.label));
    if (target.metrics.untested)
      suite
        .testCase()
        .className(label)
        .name('The target made its writes')
        .error(printable(describeUntested(target.name)), 'untested');
    for (const [name, repeats] of groupBy(target.runs, nameOf)) {
      for (const [at, run] of repeats.entries()) {
        const test = suite
          .testCase()
          .className(label)
          .name(printable(at > 0 ? `${name} #${at + 1}` : name));
        test.property('run', run.id).property('outcome', run.outcome);
        const own = sightingsIn(run).flatMap((cause) => findings.get(fingerprintOf(cause)) ?? []);
        grade(test, run, own, report.unaccepted);
      }
    }
  }
  // Runs that were never made must not look like a pass.
  const unfinished = describeUnfinished(report);
  if (unfinished)
    builder
      .testSuite()
      .name('Campaign')
      .testCase()
      .className('Campaign')
      .name('Every run finished')
      .error(unfinished, 'unfinished');
  return `${builder.build()}\n`;
}
