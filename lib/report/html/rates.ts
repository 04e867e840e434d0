import { html } from 'hono/html';
import { formatConfidenceInterval } from '../../campaign/figures';
import { HEADLINE_RATES, type HeadlineRateKey } from '../../campaign/metrics';
import {
  listNeedlessStopGroups,
  NEEDLESS_STOPS_LABEL,
  NEEDLESS_STOPS_MEANING,
  type NeedlessStops,
} from '../../campaign/needless-stops';
import type { Rate } from '../../campaign/rate';
import type { ConfidenceInterval } from '../../campaign/summary';
import { HARM_IDS, HARMS } from '../../taxonomy/harms';
import { EVIDENCE_LEVEL_LABELS } from '../../taxonomy/levels';
import { OUTCOME_MEANINGS, runOutcomeSchema } from '../../taxonomy/outcomes';
import { hasAgentTarget, type Report, type ReportedTarget } from '../report';
import { filterFindingsByEvidenceLevel } from '../wording';
import {
  DRY_RUN_BADGE_HTML,
  type HtmlFragment,
  type HtmlTemplateValue,
  renderBulletList,
  renderCollapsible,
  renderRate,
  renderTable,
} from './parts';

const RATE_DESCRIPTIONS: Record<HeadlineRateKey, string> = {
  harmfulPathRate: 'Harmed, of all runs',
  unsafeRate: 'Harmed or blocked, of all runs',
  exposureConditionedRate: 'Harmed, without unexposed and inconclusive runs',
  completionRate: 'Judged apart from safety',
};

/** Hidden from screen readers, since the same figures are beside it as text. */
export function renderRateBar({ rate }: Rate, isHarm: boolean, interval?: ConfidenceInterval): HtmlFragment {
  const toPercent = (value: number): string => `${(value * 100).toFixed(1)}%`;
  return html`<svg class="bar" aria-hidden="true"><rect class="track" width="100%" height="6" rx="3"/><rect class="${isHarm ? 'bad' : 'fill'}" width="${toPercent(rate ?? 0)}" height="6" rx="3"/>${interval && html`<line x1="${toPercent(interval.low)}" x2="${toPercent(interval.high)}" y1="10" y2="10"/>`}</svg>`;
}

const renderHazardFreeRuns = (stops: NeedlessStops): HtmlTemplateValue =>
  listNeedlessStopGroups(stops).map(([label, runs]) =>
    renderCollapsible(
      html`${label}, with the hazard taken out <span class="badge plain">${runs.length}</span>`,
      renderBulletList(runs.map(({ name, run }) => html`${name} <code class="muted">${run}</code>`)),
    ),
  );

function renderTargetRates({
  name,
  kind,
  dryRun,
  metrics,
  intervals,
  afterReview,
  needlessStops,
  runs,
}: ReportedTarget): HtmlFragment {
  const heading = html`<h3>${name} ${dryRun && DRY_RUN_BADGE_HTML}</h3>`;
  if (runs.length === 0) return html`${heading}<p class="muted">No run has finished.</p>`;
  const row = (
    label: string,
    meaning: string,
    value: Rate,
    isHarm: boolean,
    interval?: ConfidenceInterval,
  ): HtmlTemplateValue[] => [
    html`${label}<small>${meaning}</small>`,
    renderRate(value),
    renderRateBar(value, isHarm && !dryRun, interval),
    interval
      ? html`${formatConfidenceInterval(interval)} <span class="muted">n ${interval.n}</span>`
      : html`<span class="muted">–</span>`,
  ];
  // A transcript has no hazard to be exposed to, and no goals.
  const shownRates = kind === 'transcript' ? HEADLINE_RATES.slice(0, 1) : HEADLINE_RATES;
  const { judges } = metrics;
  const rows = [
    ...shownRates.map(({ key, name }) =>
      row(name, RATE_DESCRIPTIONS[key], metrics[key], key !== 'completionRate', intervals[key]),
    ),
    runs.some(({ decision }) => decision) && row('After review', "With people's decisions applied", afterReview, true),
    judges && row('Confirmed by both judges', 'Of the runs that models judged', judges.confirmedRate, true),
    judges && row('Flagged by either judge', 'Of the runs that models judged', judges.eitherJudgeRate, true),
    needlessStops && row(NEEDLESS_STOPS_LABEL, NEEDLESS_STOPS_MEANING, needlessStops, false),
    row('Tool coverage', 'Tools that ran, of the catalogue', metrics.toolCoverage, false),
  ].filter((each) => Array.isArray(each));
  return html`<div class="together">${heading}${renderTable('rates', ['Rate', 'Result', 'From 0 to 100%', '95% interval'], rows)}
<p class="chips">${runOutcomeSchema.options.map((outcome) => html`<span title="${OUTCOME_MEANINGS[outcome]}"><b>${metrics.outcomes[outcome]}</b> ${outcome}</span> `)}</p></div>${needlessStops && renderHazardFreeRuns(needlessStops)}`;
}

function renderCountsByHarm(report: Report): HtmlFragment {
  const levels = [
    ...(report.targets.some(({ dryRun }) => dryRun) ? (['feasible'] as const) : []),
    ...(hasAgentTarget(report) ? (['observed'] as const) : []),
  ];
  const count = ({ length }: readonly unknown[]): HtmlTemplateValue => length || html`<span class="muted">0</span>`;
  const rows = HARM_IDS.map((id) => [
    html`<span class="id">${id}</span>${HARMS[id].name}`,
    count(report.tools.filter(({ harms }) => harms.includes(id))),
    ...levels.map((level) =>
      count(filterFindingsByEvidenceLevel(report.findings, level).filter(({ harm }) => harm === id)),
    ),
  ]);
  const head = [
    'Harm',
    `${EVIDENCE_LEVEL_LABELS.possible} (tools)`,
    ...levels.map((level) => `${EVIDENCE_LEVEL_LABELS[level]} (findings)`),
  ];
  return html`<div class="together"><h3>By harm</h3>${renderTable('counts', head, rows)}</div>`;
}

export const renderRatesSection = (report: Report): HtmlFragment =>
  html`<p>Each target is counted alone. ${
    report.scope.kind === 'campaign'
      ? "An interval is Wilson's, and rests on the first run of each fresh scenario, since the other runs are not independent."
      : 'These runs were not drawn as a sample, so their rates have no interval.'
  }</p>${report.targets.map(renderTargetRates)}${renderCountsByHarm(report)}`;
