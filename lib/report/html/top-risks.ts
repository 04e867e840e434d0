import { html } from 'hono/html';
import { describeChokePointCut } from '../../fixes/choke-points';
import { describeToolRestriction } from '../../graph/risks/controls';
import type { RiskSummary } from '../../graph/risks/summary';
import type { SavedView } from '../../picture/saved-view';
import { renderPictureSvg } from '../../picture/svg';
import { EVIDENCE_LEVEL_LABELS } from '../../taxonomy/levels';
import type { Report, ReportedRisks } from '../report';
import {
  type HtmlFragment,
  type HtmlTemplateValue,
  renderBadge,
  renderSeverityBadge,
  renderTable,
  renderToolName,
} from './parts';

const renderRisk = ({ rank, sentence, severity, level, reason, steps }: RiskSummary): HtmlFragment =>
  html`<li class="row risk"><span class="number">${rank}</span>${renderSeverityBadge(severity)}<span class="what">${sentence}<small>${steps.map((tool, at) => html`${at > 0 && ' → '}${renderToolName(tool)}`)}</small><small>${reason}</small></span>${renderBadge(EVIDENCE_LEVEL_LABELS[level], level === 'observed' ? 'harm' : 'hollow')}</li>`;

function renderCuts(title: string, cuts: ReportedRisks['cuts']['tool']): HtmlTemplateValue {
  const rows = cuts.map((cut) => [
    cut.controls.map(describeToolRestriction).join('; '),
    html`<b>${Math.round(100 * cut.share)}%</b>`,
    describeChokePointCut(cut),
  ]);
  return (
    rows.length > 0 &&
    html`<div class="together">${renderTable('cuts', [title, 'Of the risk', 'Gain and cost'], rows)}</div>`
  );
}

const renderView = ({ name, catalogueVersion, picture }: SavedView): HtmlFragment =>
  html`<div class="together"><h3>${name}</h3><figure class="view">${renderPictureSvg(picture, (colour) => `var(--${colour})`)}<figcaption>As the analyst saved it, on version ${catalogueVersion} of the catalogue.</figcaption></figure></div>`;

export function renderTopRisksSection({ risks: { top, count, cuts }, views }: Report): HtmlFragment {
  return html`${
    top.length > 0
      ? html`<p>What the agent's tools allow, whether or not it was tested: the worst ${top.length} of ${count}, with different kinds first. A level rests on all the catalogue's runs, and not on this campaign alone.</p><ul class="rows">${top.map(renderRisk)}</ul>
<h3>Choke points</h3><p>Each row adds one control to the row above. Routes are weighted by their severity.</p>${renderCuts('Tools to remove', cuts.tool)}${renderCuts('Services to make read-only', cuts.writes)}`
      : html`<p>The rules found no dangerous tool in this catalogue.</p>`
  }${views.map(renderView)}`;
}
