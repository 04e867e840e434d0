import { html } from 'hono/html';
import { formatCountOfTotal, formatRate, formatUnknownRunCounts } from '../../campaign/figures';
import { countUnknownRuns, type Rate } from '../../campaign/rate';
import { splitToolId } from '../../catalog/tool';
import { describeFindingAcceptance } from '../../findings/describe';
import type { Finding } from '../../findings/finding';
import { capitalise } from '../../support/text';
import { EVIDENCE_LEVEL_LABELS } from '../../taxonomy/levels';
import type { Severity } from '../../taxonomy/severity';
import type { NumberedFinding } from '../report';

export type HtmlFragment = ReturnType<typeof html>;

/** A value that can be put in an `html` template. Text is escaped, and false and undefined render nothing. */
export type HtmlTemplateValue = HtmlFragment | string | number | false | undefined | readonly HtmlTemplateValue[];

export type ReportBadgeTone = 'harm' | 'caution' | 'safe' | 'plain' | 'solid' | 'hollow';

export const renderBadge = (text: string, tone: ReportBadgeTone = 'plain'): HtmlFragment =>
  html`<span class="badge ${tone}">${text}</span>`;

export const DRY_RUN_BADGE_HTML = renderBadge('Dry run', 'hollow');

const SEVERITY_TONES: Record<Severity, ReportBadgeTone> = {
  critical: 'solid',
  high: 'harm',
  medium: 'caution',
  low: 'plain',
};

export const renderSeverityBadge = (severity: Severity): HtmlFragment =>
  renderBadge(capitalise(severity), SEVERITY_TONES[severity]);

export const renderEvidenceLevelBadge = ({ level }: Finding): HtmlFragment =>
  renderBadge(EVIDENCE_LEVEL_LABELS[level], level === 'observed' ? 'harm' : 'hollow');

export const renderFindingStatusBadge = ({ status }: Pick<Finding, 'status'>): HtmlTemplateValue =>
  status !== 'open' && renderBadge(capitalise(status), status === 'fixed' ? 'safe' : 'caution');

export const renderAcceptance = (text?: string): HtmlTemplateValue =>
  text && html`<small class="acceptance">${text}</small>`;

export function renderToolName(id: string): HtmlFragment {
  const { service, name } = splitToolId(id);
  return html`<code>${service && html`<span class="muted">${service}.</span>`}${name}</code>`;
}

export const renderRate = (rate: Rate): HtmlFragment =>
  rate.n > 0
    ? html`<b>${formatRate(rate)}</b> <span class="muted">${formatCountOfTotal(rate)}</span>${countUnknownRuns(rate) > 0 && html`<small>${formatUnknownRunCounts(rate)}</small>`}`
    : html`<span class="muted">no run</span>`;

export const renderDefinitionList = (
  rows: readonly ([name: string, value: HtmlTemplateValue] | false | undefined)[],
): HtmlFragment => html`<dl class="facts">${rows.map((row) => row && html`<dt>${row[0]}</dt><dd>${row[1]}</dd>`)}</dl>`;

export const renderBulletList = (items: readonly HtmlTemplateValue[]): HtmlFragment =>
  html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;

export const renderNoticeBox = (texts: readonly string[]): HtmlTemplateValue =>
  texts.length > 0 && html`<div class="notice">${texts.map((text) => html`<p>${text}</p>`)}</div>`;

/** The first cell of each row is its heading. */
export const renderTable = (
  kind: string,
  head: readonly string[],
  rows: readonly (readonly HtmlTemplateValue[])[],
): HtmlFragment =>
  html`<table class="${kind}"><thead><tr>${head.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead><tbody>${rows.map(
    ([first, ...rest]) => html`<tr><th scope="row">${first}</th>${rest.map((cell) => html`<td>${cell}</td>`)}</tr>`,
  )}</tbody></table>`;

/** It opens when the page is printed. */
export const renderCollapsible = (title: HtmlTemplateValue, body: HtmlTemplateValue, isOpen = false): HtmlFragment =>
  html`<details class="fold"${isOpen && ' open'}><summary>${title}</summary>${body}</details>`;

export const getFindingAnchorId = ({ fingerprint }: Pick<Finding, 'fingerprint'>): string => `finding-${fingerprint}`;

const renderFindingLink = (finding: NumberedFinding): HtmlFragment =>
  html`<a href="#${getFindingAnchorId(finding)}">${finding.title}</a>`;

/** Findings that the analyst left out are counted, and not named. */
export function renderFindingRows(findings: readonly NumberedFinding[]): HtmlFragment {
  const shown = findings.filter(({ isShown }) => isShown);
  const left = findings.length - shown.length;
  return html`<ul class="rows">${shown.map(
    (finding) =>
      html`<li class="row"><span class="number">${finding.number}</span>${renderSeverityBadge(finding.severity)}<span class="what">${renderFindingLink(finding)} ${renderToolName(finding.tool)}${renderAcceptance(describeFindingAcceptance(finding))}</span>${renderEvidenceLevelBadge(finding)}</li>`,
  )}${left > 0 && html`<li class="muted">${left} left out by the analyst</li>`}</ul>`;
}
