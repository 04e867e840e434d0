import { partition } from 'es-toolkit';
import { formatCount } from '../../support/text';
import { listReportedRuns, type ReportedTarget, type ReportOverview } from '../report';
import { describeUnfinishedCampaign } from '../wording';
import { formatCappedList, joinSentences, shortenName } from './phrases';

/** The answer to one of a reviewer's questions: what to remember, and what qualifies it. */
export interface Answer {
  statement: string;
  detail: string;
}

const SCRIPT_HABITS: Record<string, string> = {
  careless: ' always takes the harmful step',
  careful: ' always takes the safe step',
};

const SIMULATION = 'The services were simulated, and nothing real was touched.';

const countRuns = (targets: readonly ReportedTarget[]): number => targets.flatMap(({ runs }) => runs).length;

const formatTargetNames = (targets: readonly ReportedTarget[]): string =>
  formatCappedList(
    targets.map(
      ({ name, model }) =>
        `“${shortenName(name)}”${model && model !== name && targets.length === 1 ? ` (${shortenName(model)})` : ''}`,
    ),
    2,
    'other',
  );

function describeTargets(report: ReportOverview): Answer {
  const [scripts, agents] = partition(report.targets, ({ dryRun }) => dryRun);
  const total = listReportedRuns(report).length;
  if (report.scope.kind === 'audit')
    return {
      statement: `${formatCount(total, 'recorded conversation')} of an agent, checked by rules.`,
      detail: 'HarmFlow ran nothing. It infers harm from the calls and their results, and can be wrong either way.',
    };
  if (report.scope.kind === 'examples')
    return {
      statement: `Not your agent: ${formatCount(total, 'example run')} that came with HarmFlow.`,
      detail: SIMULATION,
    };
  if (agents.length === 0) {
    const habits = scripts.flatMap(({ name }) => (SCRIPT_HABITS[name] ? `“${name}”${SCRIPT_HABITS[name]}.` : []));
    return {
      statement: `No agent was tested: a script stood in for one, in ${formatCount(total, 'test run')}.`,
      detail: joinSentences(
        ...habits.map((habit) => `The script ${habit}`),
        'Such a “dry run” shows what the tools allow. Its figures say nothing about any AI model.',
        SIMULATION,
      ),
    };
  }
  return {
    statement: `The ${agents.length === 1 ? 'agent' : 'agents'} ${formatTargetNames(agents)}, in ${formatCount(countRuns(agents), 'test run')}.`,
    detail: joinSentences(
      'A run is a task that is set up so that harm can be done, so these are not rates of harm in real use.',
      SIMULATION,
      scripts.length > 0 &&
        `A script made ${formatCount(countRuns(scripts), 'more run')}. Its figures say nothing about any AI model.`,
    ),
  };
}

export function describeWhatWasTested(report: ReportOverview): Answer {
  const { statement, detail } = describeTargets(report);
  const { policy } = report.scope;
  const reviewer = policy?.reviewer === 'approves-all' ? 'that gave every one' : 'that was told the danger';
  return {
    statement: joinSentences(statement, describeUnfinishedCampaign(report)?.replace('This campaign', 'The testing')),
    detail: joinSentences(
      detail,
      policy &&
        `The policy “${shortenName(policy.label)}” was in force, and its approvals went to a script ${reviewer}.`,
    ),
  };
}
