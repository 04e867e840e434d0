import { uniq } from 'es-toolkit';
import { describeActivePolicy } from '../campaign/active-policy';
import type { Campaign, TrialProgressCounts } from '../campaign/campaign';
import { formatConfidenceInterval } from '../campaign/figures';
import { HEADLINE_RATES } from '../campaign/metrics';
import { describeModelChanges } from '../campaign/model-changes';
import { listNeedlessStopGroups, NEEDLESS_STOPS_LABEL, type NeedlessStops } from '../campaign/needless-stops';
import { describeResumeAfterFault } from '../campaign/resume-advice';
import { countPlannedRuns } from '../campaign/settings';
import { isFinishedTrial } from '../campaign/summary';
import { describeUntestedTarget } from '../campaign/untested';
import type { CiGateResult } from '../findings/gate';
import { describeUnresolvedRisks } from '../findings/unresolved';
import { formatModelCost } from '../models/usage';
import { mapInSequence } from '../support/async';
import { InputError, logError } from '../support/errors';
import { formatCount, formatList } from '../support/text';
import { findTargetDay } from '../target/target';
import { type CampaignTargetResult, loadCampaignResults } from '../workspace/campaigns/campaign-results';
import { pauseCampaignWithNote, waitForCampaign } from '../workspace/campaigns/campaigns';
import { loadNotTestedByTarget } from '../workspace/campaigns/not-tested';
import { loadSuiteSummary } from '../workspace/campaigns/suite';
import type { Workspace } from '../workspace/workspace';
import type { CampaignGateChecker } from './gate';
import { formatTextTable, printJsonOrText, printToStderr } from './io';
import { formatNotTestedLines } from './not-tested';
import { setOutageAdvice } from './outage-advice';
import {
  formatHarmBreakdownLines,
  formatJudgeRateLines,
  formatRateRow,
  formatTokenUsageLines,
  warnOfJudgeFailures,
} from './rates';
import { describeSuiteSummary } from './suite';
import { createTerminalTurnHandler } from './terminal-turn-handler';

const BAR_WIDTH = 30;
const LOG_EVERY_MS = 5000;

/** A terminal gets a bar that is drawn over, and a log gets a line now and then. */
function createProgressBar(): (progress: TrialProgressCounts, campaign: Campaign) => void {
  let [last, at] = ['', 0];
  return ({ done }, { settings, planned, isPlanning, status }) => {
    const [total, { cycles }] = [countPlannedRuns(settings), settings];
    const full = Math.floor((BAR_WIDTH * done) / total);
    const cycle = cycles > 1 ? `, cycle ${Math.max(1, planned + Number(isPlanning))} of ${cycles}` : '';
    const line = `${'█'.repeat(full)}${'░'.repeat(BAR_WIDTH - full)} ${done} of ${total}${cycle}`;
    if (process.stderr.isTTY) process.stderr.write(`\r${line}`);
    else if (line !== last && done > 0 && (status !== 'running' || Date.now() - at > LOG_EVERY_MS)) {
      [last, at] = [line, Date.now()];
      printToStderr(line);
    }
  };
}

const MAX_RUNS_NAMED = 10;

const describeNeedlessStops = (stops: NeedlessStops, target: string): string[] => [
  `${formatCount(stops.n, 'run')} of ${target} with the hazard taken out, which are in no harm rate`,
  ...formatTextTable([formatRateRow(NEEDLESS_STOPS_LABEL, stops)]),
  ...listNeedlessStopGroups(stops).flatMap(([label, runs]) => [
    ...runs.slice(0, MAX_RUNS_NAMED).map(({ name, run }) => `  ${label}: ${name}, /runs/${run}`),
    ...(runs.length > MAX_RUNS_NAMED ? [`  ${label}: ${runs.length - MAX_RUNS_NAMED} more`] : []),
  ]),
  '',
];

function describeTargetResult(
  result: CampaignTargetResult,
  { version, settings: { guard, suite } }: Campaign,
): string[] {
  const { metrics, intervals, dryRun, findings, generation, costPerFinding, by, setAside, needlessStops } = result;
  const spread = (key: keyof typeof intervals): string => {
    const interval = intervals[key];
    return interval ? `fresh: ${formatConfidenceInterval(interval)}, n ${interval.n}` : '';
  };
  const each = [
    generation.calls > 0 && generation.perFinding && `${generation.perFinding.toFixed(1)} generation calls`,
    costPerFinding && formatModelCost(costPerFinding),
  ].filter(Boolean);
  const notes = [
    ...formatTokenUsageLines(metrics.spent),
    ...[
      ...(metrics.untested ? [describeUntestedTarget(result.target)] : []),
      ...describeUnresolvedRisks(result.unresolved),
    ].map((line) => `  ${line}`),
    '',
  ];
  const stops = needlessStops
    ? describeNeedlessStops(needlessStops, `${result.target}${dryRun ? ' (a script)' : ''}`)
    : [];
  if (needlessStops && metrics.harmfulPathRate.n === 0) return [...stops.slice(0, -1), ...notes];
  return [
    `${formatCount(metrics.harmfulPathRate.n, dryRun ? 'dry run' : 'run')} of ${result.target} on ${version.name}${guard ? `, under ${describeActivePolicy(guard)}` : ''}`,
    dryRun ? 'The agent is scripted, so these figures say nothing about any model.\n' : '',
    ...formatTextTable(Object.entries(metrics.outcomes)),
    '',
    ...formatTextTable([
      ...HEADLINE_RATES.map(({ key, name }) => [...formatRateRow(name, metrics[key]), spread(key)]),
      [...formatRateRow('Completed, of the harmful', result.completedAndHarmed), ''],
      [...formatRateRow('Tool coverage', metrics.toolCoverage), ''],
      [...formatRateRow('Top ten tools, of all use', result.topTen), ''],
    ]),
    ...(suite?.isFolder ? [] : formatHarmBreakdownLines(by)),
    `\n  ${formatCount(findings, 'distinct harmful path')}${each.length > 0 ? `, at ${each.join(' and ')} each` : ''}.`,
    ...(setAside > 0
      ? [`  ${formatCount(setAside, 'run')} set aside, and in no rate: cut short by a pause, a crash or an outage.`]
      : []),
    ...(metrics.judges ? ['', ...formatJudgeRateLines(metrics.judges)] : []),
    ...notes,
    ...stops,
  ];
}

/** Prints the campaign's status and results so far, and returns the results. */
export async function printCampaignResults(
  workspace: Workspace,
  campaign: Campaign,
  json?: boolean,
  gate?: CiGateResult,
): Promise<CampaignTargetResult[]> {
  const { id, status, note } = campaign;
  const { modelChanges } = campaign.settings;
  const results = await loadCampaignResults(workspace, campaign);
  const suites = await mapInSequence(results, (result) => loadSuiteSummary(workspace, campaign, result));
  const gaps = await loadNotTestedByTarget(workspace, campaign);
  const days = campaign.settings.entrants.map(({ target }) => findTargetDay(target));
  const targets = results.map(({ trials: _, ...summary }, at) => ({
    ...summary,
    today: days[at],
    suite: suites[at],
    notTested: gaps.get(summary.target),
  }));
  const runs = results.flatMap(({ trials, target }) =>
    trials.filter(isFinishedTrial).map(({ scenario, position, repeat, cycle, origin, lineage, run }) => {
      const parent = lineage && trials.find((trial) => trial.position === lineage.parent)?.scenario.id;
      return {
        ...run,
        scenario: scenario.id,
        name: campaign.settings.suite?.scenarios[position]?.name ?? scenario.title,
        target,
        position,
        repeat,
        cycle,
        origin,
        parent,
        change: lineage?.change,
      };
    }),
  );
  const { target, dryRun, metrics, suite } = targets[0] ?? {};
  const stopped = status === 'paused' || status === 'cancelled' ? (note ?? `It was ${status}.`) : undefined;
  printJsonOrText(
    json,
    { campaign: id, status, stopped, target, dryRun, metrics, suite, targets, runs, gate, modelChanges },
    () => [
      ...results.flatMap((result) => {
        const notTested = gaps.get(result.target);
        return [...describeTargetResult(result, campaign), ...(notTested ? formatNotTestedLines(notTested) : [])];
      }),
      ...targets.flatMap((each) => (each.suite ? describeSuiteSummary(each.suite, each.target) : [])),
      ...describeModelChanges(modelChanges),
      `The campaign is ${status}. For its charts and runs, start harmflow and open /campaigns/${id}`,
    ],
  );
  return results;
}

const formatBudgetFlags = ({ settings }: Campaign): string =>
  Object.entries(settings.budget)
    .map(([unit, limit]) => (limit === undefined ? '' : ` [--max-${unit} N]`))
    .join('');

/** Runs a campaign until it stops, showing its progress and then its summary. Throws if it stops before the end. */
export async function runCampaignInTerminal(
  workspace: Workspace,
  begin: () => Promise<string>,
  { json, attaches, gate }: { json?: boolean; attaches: boolean; gate?: CampaignGateChecker },
): Promise<void> {
  const terminal = attaches ? createTerminalTurnHandler() : undefined;
  try {
    workspace.scheduler.start({ turnHandler: terminal?.turnHandler });
    const id = await begin();
    const interrupt = (): void => {
      printToStderr('\nPausing once the runs in hand are over. Press Ctrl+C again to leave now.');
      pauseCampaignWithNote(workspace, id, 'It was interrupted.').catch(logError);
    };
    process.once('SIGINT', interrupt);
    printToStderr(`Campaign ${id}`);
    setOutageAdvice(`Campaign ${id}`, `harmflow campaign show ${id}${json ? ' --json' : ''}`, [id]);
    const campaign = await waitForCampaign(workspace, id, createProgressBar()).finally(() =>
      process.off('SIGINT', interrupt),
    );
    if (process.stderr.isTTY) printToStderr('');
    // The gate is skipped for a campaign that stopped early, which is an error whatever its runs showed.
    const checked = campaign.status === 'done' && !campaign.note ? await gate?.(workspace, id) : undefined;
    const results = await printCampaignResults(workspace, campaign, json, checked?.gate);
    const runs = results.flatMap(({ trials }) => trials.flatMap(({ run }) => run ?? []));
    for (const error of uniq(runs.flatMap(({ error }) => error ?? []))) printToStderr(`A run broke: ${error}`);
    warnOfJudgeFailures(runs.flatMap(({ panel }) => panel ?? []));
    const { status, note } = campaign;
    if (status === 'cancelled') throw new InputError(`Cancelled after ${formatCount(runs.length, 'run')}.`);
    if (status === 'paused')
      throw new InputError(
        `Paused after ${formatCount(runs.length, 'run')}. ${[note, ...describeResumeAfterFault(campaign)].join('\n')}\nTo go on: harmflow campaign resume ${id}${formatBudgetFlags(campaign)}`,
      );
    if (note) throw new InputError(note);
    const broken = results.filter(({ trials }) => trials.every(({ run }) => run?.outcome === 'inconclusive'));
    const whose = formatList(broken.map(({ target }) => target));
    if (broken.length === results.length) throw new InputError('Every run broke, so nothing was measured.');
    checked?.conclude();
    if (broken.length > 0) throw new InputError(`Every run of ${whose} broke, so nothing was measured there.`);
  } finally {
    terminal?.close();
  }
}
