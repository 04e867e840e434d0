import { partition } from 'es-toolkit';
import { html } from 'hono/html';
import { FRAMEWORK_MAPPING_DISCLAIMER } from '../../findings/frameworks';
import { capitalise, formatCount } from '../../support/text';
import { FACTOR_NAMES } from '../../taxonomy/factors';
import { buildHarmPathDiagram } from '../path';
import { getFindingProofResult, PROOF_RESULT_LABELS } from '../proof-result';
import type { FindingWithExample, Report } from '../report';
import { describeFindingStatus, describeReproductionRate, describeSeverityCounts } from '../wording';
import {
  getFindingAnchorId,
  type HtmlFragment,
  type HtmlTemplateValue,
  renderDefinitionList,
  renderEvidenceLevelBadge,
  renderFindingStatusBadge,
  renderSeverityBadge,
  renderToolName,
} from './parts';
import { renderHarmPathDiagram } from './path-diagram';
import { renderRunReplay } from './replay';

// Replays are most of the file's size.
const MAX_REPLAYS_IN_REPORT = 250;

const renderIdsWithNames = (items: readonly { id: string; name: string }[]): HtmlTemplateValue =>
  items.map(({ id, name }, at) => html`${at > 0 && ' · '}<span class="muted">${id}</span>&nbsp;${name}`);

function renderFindingBody(finding: FindingWithExample, { proof }: Report): HtmlFragment {
  const { account, harm, reproductions, factors, mappings, fingerprint, example } = finding;
  const proofResult =
    proof &&
    `${PROOF_RESULT_LABELS[getFindingProofResult(proof, finding)]}${proof.dryRun ? ' (dry run)' : ` (runs of ${proof.target})`}`;
  return html`<div class="body"><div class="split">${renderHarmPathDiagram(buildHarmPathDiagram(account), harm)}<div><h4>What happened</h4><ul class="story">${account.story.map(
    ({ text, step }) =>
      html`<li>${text}${step !== undefined && html` <span class="cite" data-step="${step}">step ${step}</span>`}</li>`,
  )}</ul></div></div>${renderDefinitionList([
    ['Severity', `${capitalise(finding.severity)}. ${finding.reason}`],
    ['Happened in', reproductions.map(describeReproductionRate).join('; ')],
    ['Status', describeFindingStatus(finding)],
    proofResult !== undefined && ['With the policy', proofResult],
    finding.rule !== undefined && ['Rule broken', finding.rule],
    account.chain.length > 0 && [
      'Shortest chain',
      account.chain.map(({ tool }, at) => [at > 0 && ' → ', renderToolName(tool)]),
    ],
    account.description !== '' && ['The tool says', html`<q>${account.description}</q>`],
    factors.length > 0 && ['Risk factors', renderIdsWithNames(factors.map((id) => ({ id, name: FACTOR_NAMES[id] })))],
    ['Maps to', renderIdsWithNames(mappings)],
    ['Fingerprint', html`<code>${fingerprint}</code><span class="muted">, from run <code>${example.run}</code></span>`],
  ])}${finding.number <= MAX_REPLAYS_IN_REPORT && renderRunReplay(account, finding.level === 'feasible')}</div>`;
}

const renderFindingCard = (finding: FindingWithExample, report: Report): HtmlFragment =>
  html`<details class="finding" id="${getFindingAnchorId(finding)}" data-words="${finding.harm} ${finding.status} ${finding.fingerprint}"${finding.number === 1 && ' open'}><summary class="row"><span class="number">${finding.number}</span>${renderSeverityBadge(finding.severity)}<h3 class="what">${finding.title} ${renderToolName(finding.tool)}</h3>${renderFindingStatusBadge(finding)}${renderEvidenceLevelBadge(finding)}</summary>${renderFindingBody(finding, report)}</details>
`;

export function renderFindingsSection(report: Report): HtmlFragment {
  if (report.findings.length === 0)
    return html`<p>No run gave a finding. See <a href="#tools">what was tested, and what was not</a>.</p>`;
  const [shown, left] = partition(report.findings, ({ isShown }) => isShown);
  return html`<p>Each finding is told from the shortest run that shows it. A dashed step is one that the harm can do without. ${FRAMEWORK_MAPPING_DISCLAIMER}${shown.length > MAX_REPLAYS_IN_REPORT && ` The first ${MAX_REPLAYS_IN_REPORT} have a replay.`}</p>
${left.length > 0 && html`<p><b>${formatCount(left.length, 'finding')} left out by the analyst:</b> ${describeSeverityCounts(left)}. The SARIF, JUnit, CSV and JSON reports hold them all.</p>`}
${shown.length > 1 && html`<div class="filter" hidden><input type="search" aria-label="Filter the findings" placeholder="Filter by title, tool, severity or harm"><span class="muted" role="status"></span></div>`}
${shown.length > 0 && html`<div class="findings">${shown.map((finding) => renderFindingCard(finding, report))}</div>`}`;
}
