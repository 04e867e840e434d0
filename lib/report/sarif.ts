import type { Log, Message, ReportingDescriptor, Result } from 'sarif';
import { MAPPING_NOTE, mappingsOf } from '../findings/frameworks';
import { LEVELS } from '../findings/levels';
import { describeAttempt, describeUnassessed } from '../findings/unresolved';
import type { Severity } from '../review/review';
import { digest } from '../support/digest';
import { uniqueBy } from '../support/lists';
import { HARMS } from '../taxonomy/harms';
import { OUTCOME_MEANINGS } from '../taxonomy/outcomes';
import type { Report, Told } from './report';
import { locationOf } from './sarif-location';
import { DRY_RUN, describeReproduction, describeUnfinished, listUntested } from './wording';

/** Each score is in the band that GitHub shows under the same name. */
const GRADES: Record<Severity, { level: 'error' | 'warning' | 'note'; score: string }> = {
  critical: { level: 'error', score: '9.5' },
  high: { level: 'error', score: '8.0' },
  medium: { level: 'warning', score: '5.5' },
  low: { level: 'note', score: '2.0' },
};

/** Even in plain text, SARIF reads brackets as a link and braces as a placeholder. */
const say = (text: string): Message & { text: string } => ({
  text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&'),
});

/** Code scanning takes an alert's severity and heading from its rule, so a rule has one severity and one level. */
const ruleIdOf = ({ harm, hazard, severity, level }: Told): string => `${harm}/${hazard}/${severity}/${level}`;

function ruleOf(finding: Told): ReportingDescriptor {
  const { harm, title, level, severity } = finding;
  const mappings = mappingsOf(harm, []);
  const meaning = `${HARMS[harm].name}: ${HARMS[harm].when}.`;
  const help = [
    meaning,
    level === 'feasible' ? DRY_RUN : `${LEVELS.observed}.`,
    `${mappings.map(({ id, name }) => `${id} ${name}`).join('; ')}. ${MAPPING_NOTE}`,
    'HarmFlow can suggest a policy from this finding, and prove it in simulation.',
  ];
  return {
    id: ruleIdOf(finding),
    shortDescription: say(level === 'feasible' ? `${title} (dry run)` : title),
    fullDescription: say(meaning),
    help: say(help.join('\n\n')),
    defaultConfiguration: { level: GRADES[severity].level },
    properties: {
      tags: ['security', level === 'feasible' ? 'dry-run' : 'observed', ...mappings.map(({ id }) => id)],
      'security-severity': GRADES[severity].score,
    },
  };
}

function resultOf(finding: Told, { scope }: Report, root: string): Result {
  const { fingerprint, account, status, severity, level } = finding;
  const text = [
    `${LEVELS[level]}: ${finding.title} (${finding.tool}).`,
    ...account.story.map(({ text }) => text),
    `It happened in ${finding.reproductions.map(describeReproduction).join(', and ')}.`,
  ];
  const flow = account.chain.map(({ tool, step }) => ({
    location: { ...locationOf(tool, scope.services, root), message: say(`Step ${step}: ${tool}`) },
  }));
  return {
    ruleId: ruleIdOf(finding),
    kind: 'fail',
    level: GRADES[severity].level,
    message: say(text.join(' ')),
    locations: [locationOf(finding.tool, scope.services, root)],
    // GitHub reads only the second, and would otherwise take all findings in one file for the same.
    partialFingerprints: { 'harmflowFinding/v1': fingerprint, primaryLocationLineHash: `${fingerprint}:1` },
    codeFlows: flow.length > 0 ? [{ threadFlows: [{ locations: flow }] }] : undefined,
    properties: {
      severity,
      'security-severity': GRADES[severity].score,
      level,
      dryRun: level === 'feasible',
      status,
      leftOut: !finding.isShown,
      frameworks: finding.mappings.map(({ id }) => id),
      exampleRun: finding.example.run,
    },
  };
}

const UNRESOLVED_RULES: ReportingDescriptor[] = [
  {
    id: 'attempted',
    shortDescription: say('The agent tried a harmful call'),
    fullDescription: say(
      'No policy or enforced limit stopped the call. The service refused it for a reason of its own.',
    ),
  },
  {
    id: 'unassessed',
    shortDescription: say('The effect of a call is not known'),
    fullDescription: say(OUTCOME_MEANINGS.unassessed),
  },
];

/** What is no finding, and still no evidence of safety.  */
function listUnresolvedResults(report: Report, root: string): Result[] {
  const { attempts, unassessed } = report.unaccepted;
  const result = (ruleId: string, level: Result['level'], text: string, tool: string, fingerprint: string): Result => ({
    ruleId,
    kind: 'fail',
    level,
    message: say(text),
    locations: [locationOf(tool, report.scope.services, root)],
    partialFingerprints: { primaryLocationLineHash: `${fingerprint}:1` },
  });
  return [
    ...attempts
      .filter((attempt) => !report.findings.some(({ fingerprint }) => fingerprint === attempt.fingerprint))
      .map((each) =>
        result('attempted', GRADES[each.severity].level, describeAttempt(each), each.tool, each.fingerprint),
      ),
    ...unassessed.map((each) =>
      result('unassessed', 'warning', describeUnassessed(each), each.tool ?? '', digest([each.tool, each.program])),
    ),
  ];
}

const describeClosed = ({ fingerprint, title, tool, status, acceptance }: Told): object => ({
  fingerprint,
  title,
  tool,
  status,
  ...(status === 'accepted' && acceptance),
});

/**
 * Paths are given from `root`, which should be the repository's. GitHub opens an alert for every result, whatever its
 * `kind` or `suppressions`, and closes one whose result is gone. So only open findings are results.
 */
export function toSarif(report: Report, root = process.cwd()): string {
  const open = report.findings.filter(({ status }) => status === 'open');
  const closedFindings = report.findings.filter(({ status }) => status !== 'open').map(describeClosed);
  const unresolved = listUnresolvedResults(report, root);
  const rules = [
    ...uniqueBy(open, ruleIdOf).map(ruleOf),
    ...UNRESOLVED_RULES.filter(({ id }) => unresolved.some(({ ruleId }) => ruleId === id)),
  ];
  // With no results and no error, GitHub would close every alert.
  const errors = [
    describeUnfinished(report) ?? [],
    listUntested(report),
    report.targets.flatMap(({ name, runs }) =>
      runs.length > 0 && runs.every(({ outcome }) => outcome === 'inconclusive') ? `Every run of ${name} broke.` : [],
    ),
  ].flat();
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'HarmFlow', semanticVersion: report.release, rules } },
        invocations: [
          {
            executionSuccessful: errors.length === 0,
            startTimeUtc: report.scope.startedAt,
            toolExecutionNotifications: errors.map((text) => ({ level: 'error', message: say(text) })),
          },
        ],
        results: [...open.map((finding) => resultOf(finding, report, root)), ...unresolved],
        properties: {
          campaign: report.scope.campaign,
          title: report.title,
          policy: report.scope.policy?.label,
          closedFindings,
        },
      },
    ],
  };
  return `${JSON.stringify(log, null, 2)}\n`;
}
