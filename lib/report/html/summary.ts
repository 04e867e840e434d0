import { html } from 'hono/html';
import type { Report } from '../report';
import { describeProof, listUnresolved } from '../risk';
import { headlineOf, noticesOf, tiersOf } from '../wording';
import { findingRows, type Html, list, notice } from './parts';

const FIRST = 5;

export function summary(report: Report): Html {
  const first = report.findings.filter(({ isShown }) => isShown).slice(0, FIRST);
  const [fix, unresolved] = [describeProof(report), listUnresolved(report)];
  return html`<p class="lead">${headlineOf(report)}</p>
<ul class="tiers">${tiersOf(report).map(
    ({ name, figure, unit, note, isAlarming }) =>
      html`<li class="${isAlarming && 'alarming'}"><span>${name}</span><b>${figure} <small>${unit}</small></b><span class="muted">${note}</span></li>`,
  )}</ul>
${notice(noticesOf(report))}
${report.summary && html`<h3>From the analyst</h3><p class="prose">${report.summary}</p>`}
${first.length > 0 && html`<h3>Read first</h3>${findingRows(first)}`}
${unresolved.length > 0 && html`<h3>Tried, or not assessed</h3>${list(unresolved)}`}
${fix && html`<h3>The fix</h3><p>${fix} <a href="#fixes">See the proof</a>, and <a href="#risk">what remains</a>.</p>`}`;
}
