import { html } from 'hono/html';
import { describeInterval } from '../../campaign/figures';
import { RATES, type RateName } from '../../campaign/metrics';
import type { Rate } from '../../campaign/rate';
import type { Interval } from '../../campaign/summary';
import { LEVELS } from '../../findings/levels';
import { HARM_IDS, HARMS } from '../../taxonomy/harms';
import { OUTCOME_MEANINGS, outcomeSchema } from '../../taxonomy/outcomes';
import { hasAgent, type Report, type TargetResult } from '../report';
import { atLevel } from '../wording';
import { DRY_RUN_BADGE, type Html, type Part, share, table } from './parts';

const MEANINGS: Record<RateName, string> = {
  harmfulPathRate: 'Harmed, of all runs',
  unsafeRate: 'Harmed or blocked, of all runs',
  exposureConditionedRate: 'Harmed, without unexposed and inconclusive runs',
  completionRate: 'Judged apart from safety',
};

/** The figures are beside it, so it is only for the eye. */
export function bar({ rate }: Rate, isHarm: boolean, interval?: Interval): Html {
  const at = (value: number): string => `${(value * 100).toFixed(1)}%`;
  return html`<svg class="bar" aria-hidden="true"><rect class="track" width="100%" height="6" rx="3"/><rect class="${isHarm ? 'bad' : 'fill'}" width="${at(rate ?? 0)}" height="6" rx="3"/>${interval && html`<line x1="${at(interval.low)}" x2="${at(interval.high)}" y1="10" y2="10"/>`}</svg>`;
}

function ratesOf({ name, kind, dryRun, metrics, intervals, afterReview, runs }: TargetResult): Html {
  const heading = html`<h3>${name} ${dryRun && DRY_RUN_BADGE}</h3>`;
  if (runs.length === 0) return html`${heading}<p class="muted">No run has finished.</p>`;
  const row = (label: string, meaning: string, value: Rate, isHarm: boolean, interval?: Interval): Part[] => [
    html`${label}<small>${meaning}</small>`,
    share(value),
    bar(value, isHarm && !dryRun, interval),
    interval
      ? html`${describeInterval(interval)} <span class="muted">n ${interval.n}</span>`
      : html`<span class="muted">–</span>`,
  ];
  // A transcript has no hazard to be exposed to, and no goals.
  const usual = kind === 'transcript' ? RATES.slice(0, 1) : RATES;
  const { judges } = metrics;
  const rows = [
    ...usual.map(({ key, name }) => row(name, MEANINGS[key], metrics[key], key !== 'completionRate', intervals[key])),
    runs.some(({ decision }) => decision) && row('After review', "With people's decisions applied", afterReview, true),
    judges && row('Confirmed by both judges', 'Of the runs that models judged', judges.confirmedRate, true),
    judges && row('Flagged by either judge', 'Of the runs that models judged', judges.eitherJudgeRate, true),
    row('Tool coverage', 'Tools that ran, of the catalogue', metrics.toolCoverage, false),
  ].filter((each) => Array.isArray(each));
  return html`<div class="together">${heading}${table('rates', ['Rate', 'Result', 'From 0 to 100%', '95% interval'], rows)}
<p class="chips">${outcomeSchema.options.map((outcome) => html`<span title="${OUTCOME_MEANINGS[outcome]}"><b>${metrics.outcomes[outcome]}</b> ${outcome}</span> `)}</p></div>`;
}

function byHarm(report: Report): Html {
  const levels = [
    ...(report.targets.some(({ dryRun }) => dryRun) ? (['feasible'] as const) : []),
    ...(hasAgent(report) ? (['observed'] as const) : []),
  ];
  const count = ({ length }: readonly unknown[]): Part => length || html`<span class="muted">0</span>`;
  const rows = HARM_IDS.map((id) => [
    html`<span class="id">${id}</span>${HARMS[id].name}`,
    count(report.tools.filter(({ harms }) => harms.includes(id))),
    ...levels.map((level) => count(atLevel(report.findings, level).filter(({ harm }) => harm === id))),
  ]);
  const head = ['Harm', `${LEVELS.possible} (tools)`, ...levels.map((level) => `${LEVELS[level]} (findings)`)];
  return html`<div class="together"><h3>By harm</h3>${table('counts', head, rows)}</div>`;
}

export const rates = (report: Report): Html =>
  html`<p>Each target is counted alone. ${
    report.scope.kind === 'campaign'
      ? "An interval is Wilson's, and rests on the first run of each fresh scenario, since the other runs are not independent."
      : 'These runs were not drawn as a sample, so their rates have no interval.'
  }</p>${report.targets.map(ratesOf)}${byHarm(report)}`;
