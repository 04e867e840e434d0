import { html } from 'hono/html';
import { formatCountOfTotal, formatUnknownRunCounts } from '../../campaign/figures';
import { countUnknownRuns, type Rate } from '../../campaign/rate';
import {
  describeProofHeadline,
  describeProofSet,
  findHeadlineSet,
  formatApprovalsPerTask,
  formatWholePercent,
  listUpperBounds,
  PROOF_COLUMN_LABELS,
  PROOF_PART_LABELS,
  PROOF_ROW_LABELS,
  UPPER_BOUND_MEANING,
} from '../../fixes/proof-wording';
import { PROOF_ROW_IDS, type WorstCaseRow, type WorstCaseRows } from '../../fixes/worst-case';
import { HARMS } from '../../taxonomy/harms';
import type { ReportedProof } from '../report';
import {
  DRY_RUN_BADGE_HTML,
  type HtmlFragment,
  type HtmlTemplateValue,
  renderBulletList,
  renderCollapsible,
  renderTable,
} from './parts';

const renderShare = (share: Rate): HtmlTemplateValue =>
  share.n > 0
    ? html`<b>${formatWholePercent(share)}</b> <span class="muted">${formatCountOfTotal(share)}</span>${countUnknownRuns(share) > 0 && html`<small>${formatUnknownRunCounts(share)}</small>`}`
    : '–';

const renderCells = (row: WorstCaseRow): HtmlTemplateValue[] => [
  renderShare(row.stopped),
  renderShare(row.refused),
  html`<b>${formatApprovalsPerTask(row)}</b>`,
];

const COMPARED_ROWS = ['askEveryWrite', 'policy'] as const;

/** A line for each group of scenarios, with the baseline and the policy side by side. */
const renderComparison = (heading: string, lines: [name: HtmlTemplateValue, rows: WorstCaseRows][]): HtmlFragment =>
  html`<table class="arms compared"><thead><tr><th scope="col" rowspan="2">${heading}</th><th scope="col">${PROOF_ROW_LABELS.none}</th>${COMPARED_ROWS.map(
    (id) => html`<th scope="colgroup" colspan="3">${PROOF_ROW_LABELS[id]}</th>`,
  )}</tr><tr>${['Harms done', ...PROOF_COLUMN_LABELS, ...PROOF_COLUMN_LABELS].map((name) => html`<th scope="col">${name}</th>`)}</tr></thead><tbody>${lines.map(
    ([name, rows]) =>
      html`<tr><th scope="row">${name}</th><td><b>${rows.none.stopped.n}</b></td>${COMPARED_ROWS.flatMap((id) => renderCells(rows[id])).map((cell) => html`<td>${cell}</td>`)}</tr>`,
  )}</tbody></table>`;

export function renderWorstCase(proof: ReportedProof): HtmlFragment {
  const { worstCase = [], untried } = proof;
  const headline = findHeadlineSet(proof);
  return html`<div class="together"><p class="lead">${describeProofHeadline(proof)}</p>${
    headline &&
    html`<h3>The worst case, on patterns held out ${DRY_RUN_BADGE_HTML}</h3><p>${describeProofSet(headline, proof)}. Ordinary work is the same tasks with the hazard taken out.</p>${renderTable(
      'arms',
      ['Policy', ...PROOF_COLUMN_LABELS],
      PROOF_ROW_IDS.map((id) => [PROOF_ROW_LABELS[id], ...renderCells(headline.rows[id])]),
    )}`
  }</div>${
    worstCase.length > 0 &&
    html`<div class="together"><h3>The worst case, by set of scenarios ${DRY_RUN_BADGE_HTML}</h3>${renderComparison(
      'Scenarios',
      worstCase.map((set) => [
        html`${PROOF_PART_LABELS[set.id]}<small>${describeProofSet(set, proof)}</small>`,
        set.rows,
      ]),
    )}</div>`
  }${worstCase.map(
    ({ id, byHarm }) =>
      byHarm.length > 0 &&
      renderCollapsible(
        `${PROOF_PART_LABELS[id]}, by harm`,
        renderComparison(
          'Planned harm',
          byHarm.map(({ harm, rows }) => [`${harm} ${HARMS[harm].name}`, rows]),
        ),
      ),
  )}${
    untried.length > 0 &&
    html`<h3>Not tried by the script</h3>${renderBulletList(untried.map(({ name, reason }) => html`<b>${name}.</b> ${reason}`))}`
  }`;
}

export function renderUpperBounds(proof: ReportedProof): HtmlTemplateValue {
  const rows = listUpperBounds(proof).map(({ set, row, stopped }) => [set, row, renderShare(stopped)]);
  return (
    rows.length > 0 &&
    renderCollapsible(
      'Upper bound: a reviewer who knows the hazard',
      html`<p>${UPPER_BOUND_MEANING}</p>${renderTable('harms', ['Scenarios', 'Policy', 'Harms stopped, at most'], rows)}`,
    )
  );
}
