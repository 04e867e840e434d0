import { html } from 'hono/html';
import type { Report } from '../report';
import { describeProofOutcome, listUnresolvedRiskSentences } from '../risk';
import { buildEvidenceLevelTiles, buildReportHeadline, listReportNotices } from '../wording';
import { type HtmlFragment, renderBulletList, renderFindingRows, renderNoticeBox } from './parts';

const TOP_FINDINGS_SHOWN = 5;

export function renderSummarySection(report: Report): HtmlFragment {
  const first = report.findings.filter(({ isShown }) => isShown).slice(0, TOP_FINDINGS_SHOWN);
  const [fix, unresolved] = [describeProofOutcome(report), listUnresolvedRiskSentences(report)];
  return html`<p class="lead">${buildReportHeadline(report)}</p>
<ul class="tiers">${buildEvidenceLevelTiles(report).map(
    ({ name, figure, unit, note, isAlarming }) =>
      html`<li class="${isAlarming && 'alarming'}"><span>${name}</span><b>${figure} <small>${unit}</small></b><span class="muted">${note}</span></li>`,
  )}</ul>
${renderNoticeBox(listReportNotices(report))}
${report.summary && html`<h3>From the analyst</h3><p class="prose">${report.summary}</p>`}
${first.length > 0 && html`<h3>Read first</h3>${renderFindingRows(first)}`}
${unresolved.length > 0 && html`<h3>Tried, or not assessed</h3>${renderBulletList(unresolved)}`}
${fix && html`<h3>The fix</h3><p>${fix} <a href="#fixes">See the proof</a>, and <a href="#risk">what remains</a>.</p>`}`;
}
