import { html } from 'hono/html';
import type { FindingChange, ReportChanges } from '../changes/changes';
import {
  describeEarlierReport,
  describeFindingChange,
  describeScenarioOverlap,
  type FindingChangeGroup,
  GONE_FINDINGS_CAVEAT,
  groupFindingChanges,
  listRateComparisons,
  listSetupChanges,
  summariseReportChanges,
} from '../changes/wording';
import type { Report } from '../report';
import {
  DRY_RUN_BADGE_HTML,
  type HtmlFragment,
  type HtmlTemplateValue,
  renderCollapsible,
  renderDefinitionList,
  renderFindingStatusBadge,
  renderRate,
  renderSeverityBadge,
  renderTable,
  renderToolName,
} from './parts';

export const CHANGES_CSS = `
#changes .row > .badge:first-child { width: 5.8em; padding: 0; }
#changes .facts { grid-template-columns: 10rem minmax(0, 1fr); }
.changed-rates { table-layout: fixed; }
@media print { #since { margin: .5em 0; padding: .4em .8em; font-size: 8.4pt; line-height: 1.25; } }
`;

function renderFindingChange(finding: FindingChange): HtmlFragment {
  const { fingerprint, title, tool, before, after } = finding;
  const [state, detail] = [after ?? before, describeFindingChange(finding)];
  return html`<li class="row">${state && renderSeverityBadge(state.severity)}<span class="what">${after ? html`<a href="#finding-${fingerprint}">${title}</a>` : title} ${renderToolName(tool)}${detail && html`<small>${detail}</small>`}</span>${after && renderFindingStatusBadge(after)}${state?.level === 'feasible' && DRY_RUN_BADGE_HTML}</li>`;
}

/** Findings that the analyst left out are counted, and not named. */
function renderGroup({ kind, title, findings }: FindingChangeGroup): HtmlFragment {
  const left = findings.filter(({ leftOut }) => leftOut).length;
  return renderCollapsible(
    `${title} (${findings.length.toLocaleString('en')})`,
    html`<ul class="rows">${findings.map((finding) => !finding.leftOut && renderFindingChange(finding))}${left > 0 && html`<li class="muted">${left} left out by the analyst</li>`}</ul>`,
    kind !== 'same',
  );
}

const renderRates = (changes: ReportChanges): HtmlFragment[] =>
  listRateComparisons(changes).map(
    ({ title, rows }) =>
      html`<div class="fold">${renderTable(
        'changed-rates',
        [title, 'Before', 'Now'],
        rows.map(([name, ...sides]) => [
          name,
          ...sides.map((rate) => (rate ? renderRate(rate) : html`<span class="muted">no run</span>`)),
        ]),
      )}</div>`,
  );

/** One line for the first page. */
export const renderChangesSummary = ({ changes }: Report): HtmlTemplateValue =>
  changes &&
  html`<p class="notice" id="since"><span><b>Since ${describeEarlierReport(changes.since)}.</b> ${summariseReportChanges(changes)} <a href="#changes">See what changed</a>.</span></p>`;

export function renderChangesSection({ changes }: Report): HtmlTemplateValue {
  if (!changes) return undefined;
  const { since, findings } = changes;
  return html`<p>Compared with ${describeEarlierReport(since)}.${since.decision && html` Its SHA-256 is <code>${since.decision.sha256}</code>.`}</p>
${renderDefinitionList(listSetupChanges(changes).map(([name, sentences]) => [name, sentences.map((text) => html`<p>${text}</p>`)]))}
<h3>Findings, before and now</h3>
${findings.length === 0 && html`<p>Neither report has a finding.</p>`}
${findings.some(({ after }) => !after) && html`<p>${GONE_FINDINGS_CAVEAT}</p>`}
${groupFindingChanges(changes).map(renderGroup)}
<h3>Rates, before and now</h3><p>${describeScenarioOverlap(changes)}</p>
${renderRates(changes)}`;
}
