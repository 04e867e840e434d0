import { html } from 'hono/html';
import { formatList } from '../../support/text';
import { COPY_META_NAME } from '../decision/copy';
import {
  describeDecisionAuthorship,
  getDecisionTone,
  listDecisionFlags,
  REPORT_VERDICT_LABELS,
  RESULTS_CHANGED_NOTICE,
} from '../decision/decision';
import type { Report } from '../report';
import { type HtmlFragment, type HtmlTemplateValue, renderBadge } from './parts';

export const DECISION_CSS = `
#reviewer-decision .badge { border-color: currentColor; }
@media print { #reviewer-decision { gap: .1em; margin: .5em 0; padding: .4em .8em; font-size: 8.4pt; line-height: 1.25; } }
`;

/** Lets `identifyReportCopy` tell how a file was written. */
export function renderCopyMeta({ generatedAt, changes }: Report): HtmlFragment {
  const since = changes?.since.decision?.id ?? changes?.since.campaign;
  return html`<meta name="${COPY_META_NAME}" content="${generatedAt.slice(0, 10)}${since && ` ${since}`}">`;
}

/** A frozen copy prints the decision before its own, so the words must stay true whatever is decided later. */
export function renderDecisionNotice({ decision }: Report): HtmlTemplateValue {
  if (!decision) return undefined;
  const { verdict, conditions, note, outOfDate, unwatched, resultsChanged, sha256 } = decision;
  return html`<aside class="notice" id="reviewer-decision" aria-label="Reviewer's decision">
<p>${renderBadge(REPORT_VERDICT_LABELS[verdict], getDecisionTone(decision))} ${listDecisionFlags(decision).map((flag) => html`${renderBadge(flag, 'caution')} `)}${describeDecisionAuthorship(decision)}.</p>
${conditions && html`<p class="prose"><b>Conditions:</b> ${conditions}</p>`}
${note && html`<p class="prose"><b>Note:</b> ${note}</p>`}
${outOfDate.length > 0 && html`<p><b>Changed since the tests:</b> ${outOfDate.map(({ text }) => text).join(' ')}</p>`}
${resultsChanged && html`<p>${RESULTS_CHANGED_NOTICE}</p>`}
<small>This was the latest decision when this file was written. It is on the copy with SHA-256 <code>${sha256}</code>.${unwatched.length > 0 && ` HarmFlow may not see a change to ${formatList(unwatched)}.`}</small>
</aside>`;
}
