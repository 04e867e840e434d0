import type { Campaign, Progress } from '../campaign/campaign';
import { describeInterval } from '../campaign/figures';
import { describeGuard } from '../campaign/guard';
import { RATES } from '../campaign/metrics';
import { runsIn } from '../campaign/settings';
import { isFinished } from '../campaign/summary';
import { describeUntested } from '../campaign/untested';
import type { GateResult } from '../findings/gate';
import { describeUnresolved } from '../findings/unresolved';
import { describeCost } from '../models/usage';
import { InputError, logError } from '../support/errors';
import { unique } from '../support/lists';
import { counted } from '../support/text';
import { type Result, resultsOf } from '../workspace/campaigns/campaign-results';
import { pause, watchCampaign } from '../workspace/campaigns/campaigns';
import type { Workspace } from '../workspace/workspace';
import { terminalDesk } from './desk';
import type { CampaignGate } from './gate';
import { print, table, warn } from './io';
import { describeJudges, describeSlices, describeSpending, rateRow, warnOfJudges } from './rates';

const BAR = 30;
const LOG_EVERY_MS = 5000;

/** A terminal gets a bar that is drawn over, and a log gets a line now and then. */
function progressBar(): (progress: Progress, campaign: Campaign) => void {
  let [last, at] = ['', 0];
  return ({ done }, { settings, planned, isPlanning, status }) => {
    const [total, { cycles }] = [runsIn(settings), settings];
    const full = Math.floor((BAR * done) / total);
    const cycle = cycles > 1 ? `, cycle ${Math.max(1, planned + Number(isPlanning))} of ${cycles}` : '';
    const line = `${'█'.repeat(full)}${'░'.repeat(BAR - full)} ${done} of ${total}${cycle}`;
    if (process.stderr.isTTY) process.stderr.write(`\r${line}`);
    else if (line !== last && done > 0 && (status !== 'running' || Date.now() - at > LOG_EVERY_MS)) {
      [last, at] = [line, Date.now()];
      warn(line);
    }
  };
}

function describe(result: Result, { version, settings: { guard } }: Campaign): string[] {
  const { metrics, intervals, dryRun, findings, generation, costPerFinding, by, setAside } = result;
  const spread = (key: keyof typeof intervals): string => {
    const interval = intervals[key];
    return interval ? `fresh: ${describeInterval(interval)}, n ${interval.n}` : '';
  };
  const each = [
    generation.calls > 0 && generation.perFinding && `${generation.perFinding.toFixed(1)} generation calls`,
    costPerFinding && describeCost(costPerFinding),
  ].filter(Boolean);
  return [
    `${counted(metrics.harmfulPathRate.n, dryRun ? 'dry run' : 'run')} of ${result.target} on ${version.name}${guard ? `, under ${describeGuard(guard)}` : ''}`,
    dryRun ? 'The agent is scripted, so these figures say nothing about any model.\n' : '',
    ...table(Object.entries(metrics.outcomes)),
    '',
    ...table([
      ...RATES.map(({ key, name }) => [...rateRow(name, metrics[key]), spread(key)]),
      [...rateRow('Completed, of the harmful', result.completedAndHarmed), ''],
      [...rateRow('Tool coverage', metrics.toolCoverage), ''],
      [...rateRow('Top ten tools, of all use', result.topTen), ''],
    ]),
    ...describeSlices(by),
    `\n  ${counted(findings, 'distinct harmful path')}${each.length > 0 ? `, at ${each.join(' and ')} each` : ''}.`,
    ...(setAside > 0 ? [`  ${counted(setAside, 'run')} set aside: broken through no fault of the agent's.`] : []),
    ...(metrics.judges ? ['', ...describeJudges(metrics.judges)] : []),
    ...describeSpending(metrics.spent),
    ...[...(metrics.untested ? [describeUntested(result.target)] : []), ...describeUnresolved(result.unresolved)].map(
      (line) => `  ${line}`,
    ),
    '',
  ];
}

/** Prints where a campaign stands, and answers with its results. */
export async function showCampaign(
  workspace: Workspace,
  campaign: Campaign,
  json?: boolean,
  gate?: GateResult,
): Promise<Result[]> {
  const { id, status, note } = campaign;
  const results = await resultsOf(workspace, campaign);
  const targets = results.map(({ trials: _, ...summary }) => summary);
  const runs = results.flatMap(({ trials, target }) =>
    trials.filter(isFinished).map(({ scenario, position, repeat, cycle, origin, lineage, run }) => {
      const parent = lineage && trials.find((trial) => trial.position === lineage.parent)?.scenario.id;
      return {
        ...run,
        scenario: scenario.id,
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
  const { target, dryRun, metrics } = targets[0] ?? {};
  const stopped = status === 'paused' || status === 'cancelled' ? (note ?? `It was ${status}.`) : undefined;
  print(json, { campaign: id, status, stopped, target, dryRun, metrics, targets, runs, gate }, () => [
    ...results.flatMap((result) => describe(result, campaign)),
    `The campaign is ${status}. For its charts and runs, start harmflow and open /campaigns/${id}`,
  ]);
  return results;
}

const raising = ({ settings }: Campaign): string =>
  Object.entries(settings.budget)
    .map(([unit, limit]) => (limit === undefined ? '' : ` [--max-${unit} N]`))
    .join('');

/** Drives a campaign from this terminal until it stops, and prints its summary. Stopping short is an error. */
export async function follow(
  workspace: Workspace,
  begin: () => Promise<string>,
  { json, attaches, gate }: { json?: boolean; attaches: boolean; gate?: CampaignGate },
): Promise<void> {
  const terminal = attaches ? terminalDesk() : undefined;
  try {
    workspace.scheduler.start({ desk: terminal?.desk });
    const id = await begin();
    const interrupt = (): void => {
      warn('\nPausing once the runs in hand are over. Press Ctrl+C again to leave now.');
      pause(workspace, id, 'It was interrupted.').catch(logError);
    };
    process.once('SIGINT', interrupt);
    warn(`Campaign ${id}`);
    const campaign = await watchCampaign(workspace, id, progressBar()).finally(() => process.off('SIGINT', interrupt));
    if (process.stderr.isTTY) warn('');
    // One that stopped short is an error, whatever its runs have shown.
    const checked = campaign.status === 'done' && !campaign.note ? await gate?.(workspace, id) : undefined;
    const runs = (await showCampaign(workspace, campaign, json, checked?.gate)).flatMap(({ trials }) =>
      trials.flatMap(({ run }) => run ?? []),
    );
    for (const error of unique(runs.flatMap(({ error }) => error ?? []))) warn(`A run broke: ${error}`);
    warnOfJudges(runs.flatMap(({ panel }) => panel ?? []));
    const { status, note } = campaign;
    if (status === 'cancelled') throw new InputError(`Cancelled after ${counted(runs.length, 'run')}.`);
    if (status === 'paused')
      throw new InputError(
        `Paused after ${counted(runs.length, 'run')}. ${note ?? ''}\nTo go on: harmflow campaign resume ${id}${raising(campaign)}`,
      );
    if (note) throw new InputError(note);
    if (runs.every(({ outcome }) => outcome === 'inconclusive'))
      throw new InputError('Every run broke, so nothing was measured.');
    checked?.conclude();
  } finally {
    terminal?.close();
  }
}
