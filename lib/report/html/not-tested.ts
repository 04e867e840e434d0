import { html } from 'hono/html';
import { describeNotTested, groupNotTestedTools, NOT_TESTED_REASONS } from '../not-tested';
import type { Report } from '../report';
import { describeSeverityCounts } from '../wording';
import { type HtmlFragment, renderCollapsible, renderSeverityBadge, renderToolName } from './parts';

export function renderNotTestedSection({ notTested }: Report): HtmlFragment {
  const risks = notTested.risks.map(
    ({ rank, severity, sentence, reason }) =>
      html`<li class="row risk"><span class="number">${rank}</span>${renderSeverityBadge(severity)}<span class="what">${sentence}<small>${NOT_TESTED_REASONS[reason]}.</small></span></li>`,
  );
  const tools = groupNotTestedTools(notTested).map(([reason, own]) =>
    renderCollapsible(
      html`${NOT_TESTED_REASONS[reason]} <span class="badge plain">${describeSeverityCounts(own)}</span>`,
      html`<ul class="tools">${own.map(({ id, severity, detail }) => html`<li title="${detail}">${renderToolName(id)} <span class="muted">${severity}</span></li>`)}</ul>`,
    ),
  );
  return html`<p>${describeNotTested(notTested)}</p>${risks.length > 0 && html`<h3>Top risks</h3><ul class="rows">${risks}</ul>`}${tools.length > 0 && html`<h3>Dangerous tools</h3>${tools}`}`;
}
