import { html } from 'hono/html';
import type { Report } from '../report';
import { describeAgentAbilities } from '../summary/abilities';
import { excerptAnalystNote } from '../summary/analyst-note';
import { buildDecisionAnswers } from '../summary/answers';
import { buildControlTable } from '../summary/controls';
import { listWorstFindings, type WorstFindingRow } from '../summary/found';
import { listCoverageGaps } from '../summary/gaps';
import { listRisksLeftByPolicy } from '../summary/remains';
import {
  getFindingAnchorId,
  type HtmlFragment,
  type HtmlTemplateValue,
  renderAcceptance,
  renderBadge,
  renderBulletList,
  renderDefinitionList,
  renderFindingStatusBadge,
  renderSeverityBadge,
  renderTable,
} from './parts';
import { getRuleAnchorId } from './policy';

/** `more` is the section that has the whole of it. */
const renderPart = (title: string, [id, more]: [string, string], body: HtmlTemplateValue): HtmlFragment =>
  html`<div class="part"><div class="heading"><h3>${title}</h3><a href="#${id}">In full under “${more}”</a></div>${body}</div>`;

const renderAnswers = (report: Report): HtmlFragment =>
  html`<dl class="answers">${buildDecisionAnswers(report).map(
    ({ label, statement, detail }) => html`<dt>${label}</dt> <dd><b>${statement}</b> ${detail}</dd> `,
  )}</dl>`;

function renderAnalystNote(report: Report): HtmlTemplateValue {
  const { text, isWhole } = excerptAnalystNote(report);
  return (
    text &&
    html`<p class="prose analyst"><b>From the analyst.</b> ${text}${!isWhole && html` <a href="#analyst">In full after this summary.</a>`}</p>`
  );
}

const renderFindingCells = (row: WorstFindingRow): HtmlTemplateValue[] => [
  html`<span class="row"><span class="number">${row.number}</span>${renderSeverityBadge(row.severity)}<span class="what"><a href="#${getFindingAnchorId(row)}">${row.title}</a> ${row.status === 'fixed' && renderFindingStatusBadge(row)}${renderAcceptance(row.acceptance)}</span></span>`,
  row.evidence,
  ...(row.underPolicy ? [renderBadge(row.underPolicy.text, row.underPolicy.isStopped ? 'safe' : 'caution')] : []),
];

function renderWorstFindings(report: Report): HtmlTemplateValue {
  const { rows, rest } = listWorstFindings(report);
  const head = ['Finding', 'Done by', ...(report.proof ? ['Stopped by the policy?'] : [])];
  return (
    report.findings.length > 0 &&
    renderPart(
      'Read first: the worst findings',
      ['findings', 'Findings'],
      [
        rows.length > 0 && renderTable('worst', head, rows.map(renderFindingCells)),
        rest && html`<p class="muted">${rest}</p>`,
      ],
    )
  );
}

function renderControls(report: Report): HtmlTemplateValue {
  const table = buildControlTable(report);
  if (!table) return undefined;
  const { label, columns, rules, total, note } = table;
  const rows = rules.map(({ number, name, sentence, figures }) => [
    html`<a href="#${getRuleAnchorId(report.proof ? 'proposed' : 'in-force', number)}"><b>${number}. ${name}.</b></a> ${sentence}`,
    ...figures.map((figure) => (figure === '0' ? html`<span class="muted">0</span>` : figure)),
  ]);
  const totalRow = [html`<b>The whole policy</b>`, ...total.map((figure) => html`<b>${figure}</b>`)];
  return renderPart(
    report.proof ? 'The proposed controls: what each stops and costs' : 'The controls that were in force',
    ['policy', 'Appendix'],
    html`${renderTable('controls', [`Rule of “${label}”`, ...columns], total.length > 0 ? [...rows, totalRow] : rows)}<p class="muted">${note} The appendix has every rule whole, with all that it lists.</p>`,
  );
}

/** Print sets a longer summary in smaller type. The limits are in characters, and leave room on two pages of Letter. */
function classifyLength(parts: HtmlFragment): 'long' | 'longest' | undefined {
  const { length } = String(parts)
    .replace(/<[^>]*>/g, '')
    .replace(/&#?\w+;/g, '&');
  return length > 8000 ? 'longest' : length > 6400 ? 'long' : undefined;
}

/** The first page or two, which are enough to decide on. */
export function renderSummarySection(report: Report): HtmlFragment {
  const [gaps, left] = [listCoverageGaps(report), listRisksLeftByPolicy(report)];
  const parts = html`${renderAnswers(report)}
${renderAnalystNote(report)}
${renderPart('What the agent can do', ['abilities', 'Abilities'], renderDefinitionList(describeAgentAbilities(report)))}
${renderWorstFindings(report)}
${gaps.length > 0 && renderPart('What was not tested or not assessed', ['not-tested', 'Not tested'], renderBulletList(gaps))}
${renderControls(report)}
${left.length > 0 && renderPart('What remains with the policy', ['risk', 'Remaining risk'], renderBulletList(left))}`;
  return html`<div class="${classifyLength(parts)}">${parts}</div>`;
}

export const renderAnalystSection = (report: Report): HtmlTemplateValue =>
  !excerptAnalystNote(report).isWhole && html`<p class="prose">${report.summary}</p>`;
