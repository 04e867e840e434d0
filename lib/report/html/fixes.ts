import { html } from 'hono/html';
import { hasSeparateTargetRuns, listTargetArms, type ProofArmResult } from '../../fixes/proof';
import { formatProofArmLabel, PROOF_PART_LABELS } from '../../fixes/proof-wording';
import type { Report, ReportedProof } from '../report';
import { listProofLimits, listRemainingRisks } from '../risk';
import { DRY_RUN_DISCLAIMER, describeFindingStatus } from '../wording';
import {
  DRY_RUN_BADGE_HTML,
  type HtmlFragment,
  type HtmlTemplateValue,
  renderBulletList,
  renderCollapsible,
  renderEvidenceLevelBadge,
  renderFindingRows,
  renderNoticeBox,
  renderRate,
  renderSeverityBadge,
  renderTable,
  renderToolName,
} from './parts';
import { renderRateBar } from './rates';
import { renderUpperBounds, renderWorstCase } from './worst-case';

const MAX_UNFOLDED_FINDINGS = 8;

const renderApprovalsPerTask = ({ approvals, harmed: { n } }: ProofArmResult): HtmlTemplateValue =>
  n > 0 && html`<b>${(approvals / n).toFixed(2)}</b> <span class="muted">${approvals} in all</span>`;

function renderTargetRuns(proof: ReportedProof): HtmlTemplateValue {
  const head = ['Runs', 'Harmed', 'Task completed', 'Wrongly blocked', 'Approvals a task'];
  const renderRow = (arm: ProofArmResult): HtmlTemplateValue[] => [
    html`${formatProofArmLabel(arm)}${arm.untested && html`<small>The target made no write, so this shows nothing</small>`}`,
    html`${renderRate(arm.harmed)}${renderRateBar(arm.harmed, true)}`,
    renderRate(arm.completed),
    arm.reviewer ? renderRate(arm.wronglyBlocked) : '–',
    arm.reviewer ? renderApprovalsPerTask(arm) : '–',
  ];
  return listTargetArms(hasSeparateTargetRuns(proof) ? proof.arms : []).map(
    ([part, arms]) =>
      html`<div class="together"><h3>The runs of ${proof.target}: ${PROOF_PART_LABELS[part].toLowerCase()} ${proof.dryRun && DRY_RUN_BADGE_HTML}</h3>${renderTable('arms', head, arms.map(renderRow))}</div>`,
  );
}

const WORK_DESCRIPTIONS = {
  safe: 'The careful way through each scenario',
  ordinary: 'The same tasks with the hazard taken out, or else by their safe plans',
};

function renderPolicyCost({ arms }: ReportedProof): HtmlTemplateValue {
  const rows = arms.flatMap((arm) =>
    arm.part === 'safe' || arm.part === 'ordinary'
      ? [
          [
            html`${formatProofArmLabel(arm)}<small>${WORK_DESCRIPTIONS[arm.part]}</small>`,
            renderRate(arm.completed),
            renderRate(arm.wronglyBlocked),
            renderApprovalsPerTask(arm),
          ],
        ]
      : [],
  );
  return (
    rows.length > 0 &&
    html`<div class="together"><h3>All harmless work under the policy ${DRY_RUN_BADGE_HTML}</h3>${renderTable('arms', ['Work', 'Task completed', 'Wrongly blocked', 'Approvals a task'], rows)}</div>`
  );
}

function renderProof(proof: ReportedProof, { scope }: Report): HtmlFragment {
  const cautions = [
    !proof.isFinished && 'This proof has not finished. Its figures cover the runs that have.',
    ...listProofLimits(proof),
    proof.dryRun && hasSeparateTargetRuns(proof) && DRY_RUN_DISCLAIMER,
    proof.catalogueVersion !== scope.catalogue.version &&
      `The proof ran on version ${proof.catalogueVersion} of the catalogue, and this campaign on version ${scope.catalogue.version}.`,
  ].filter((each) => typeof each === 'string');
  return html`<p>The policy <b>${proof.label}</b> was tried in proof <code>${proof.id}</code>. Its rules are checked before each call, and <a href="#policy">the appendix</a> has them all.</p>
${renderNoticeBox(cautions)}
${renderWorstCase(proof)}
${renderTargetRuns(proof)}
${renderPolicyCost(proof)}${renderUpperBounds(proof)}`;
}

export function renderFixesSection(report: Report): HtmlFragment {
  const fixed = report.findings.filter(({ status, isShown }) => status === 'fixed' && isShown);
  return html`${report.proof ? renderProof(report.proof, report) : html`<p>This report shows no proof of a policy.</p>`}${
    fixed.length > 0 &&
    html`<h3>Fixed, by re-runs on the same target</h3>${renderBulletList(fixed.map((finding) => html`<b>${finding.number}. ${finding.title}.</b> ${describeFindingStatus(finding)}`))}`
  }`;
}

export function renderRemainingRiskSection(report: Report): HtmlFragment {
  const { proof } = report;
  const items = listRemainingRisks(report).map(
    ({ text, findings }) =>
      html`<p>${text}</p>${
        // With no proof they are all the open findings, which have just been listed.
        findings.length > 0 &&
        (proof || findings.some(({ status }) => status === 'accepted')) &&
        renderCollapsible('Which ones', renderFindingRows(findings), findings.length <= MAX_UNFOLDED_FINDINGS)
      }`,
  );
  const routes = (proof?.routes ?? []).map(
    (route) =>
      html`<li class="row">${renderSeverityBadge(route.severity)}<span class="what">${route.title} ${renderToolName(route.tool)}</span>${renderEvidenceLevelBadge(route)}</li>`,
  );
  return html`${items.length > 0 ? renderBulletList(items) : html`<p>No finding is open. The <a href="#limits">limits</a> still hold.</p>`}${
    routes.length > 0 && html`<h3>${PROOF_PART_LABELS.routes}</h3><ul class="rows">${routes}</ul>`
  }`;
}
