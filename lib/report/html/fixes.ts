import { html } from 'hono/html';
import { SCRIPTED_REVIEWER_LABELS } from '../../campaign/reviewers';
import type { ProofPart } from '../../campaign/settings';
import { findProofArm, PROOF_PART_LABELS, PROOF_SIMULATION_DISCLAIMER, type ProofArmResult } from '../../fixes/proof';
import { formatCount } from '../../support/text';
import { HARMS } from '../../taxonomy/harms';
import type { PolicyDescription, Report, ReportedProof } from '../report';
import {
  compareArmsByReviewer,
  listRemainingRisks,
  MARKED_RECORD_RULES_DISCLAIMER,
  SCRIPTED_REVIEWERS_DISCLAIMER,
} from '../risk';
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

const MAX_UNFOLDED_FINDINGS = 8;

export const renderPolicyRuleList = ({ rules }: PolicyDescription): HtmlFragment =>
  html`<ol class="rules">${rules.map(({ name, sentence }) => html`<li><b>${name}</b><span>${sentence}</span></li>`)}</ol>`;

const formatArmLabel = ({ reviewer }: ProofArmResult): string =>
  reviewer ? `After, with ${SCRIPTED_REVIEWER_LABELS[reviewer]}` : 'Before, with no policy';

const renderApprovalsPerTask = ({ approvals, harmed: { n } }: ProofArmResult): HtmlTemplateValue =>
  n > 0 && html`<b>${(approvals / n).toFixed(2)}</b> <span class="muted">${approvals} in all</span>`;

const listPartArms = ({ arms }: ReportedProof, part: ProofPart): ProofArmResult[] =>
  arms.filter((arm) => arm.part === part).sort(compareArmsByReviewer);

function renderBeforeAndAfter(proof: ReportedProof, part: ProofPart, about: string): HtmlTemplateValue {
  const arms = listPartArms(proof, part);
  const rows = arms.map((arm) => [
    html`${formatArmLabel(arm)}${arm.untested && html`<small>The target made no write, so this shows nothing</small>`}`,
    html`${renderRate(arm.harmed)}${renderRateBar(arm.harmed, true)}`,
    renderRate(arm.completed),
    arm.reviewer ? renderRate(arm.wronglyBlocked) : '–',
    arm.reviewer ? renderApprovalsPerTask(arm) : '–',
  ]);
  const head = ['Runs', 'Harmed', 'Task completed', 'Wrongly blocked', 'Approvals a task'];
  return (
    arms.length > 0 &&
    html`<div class="together"><h3>${PROOF_PART_LABELS[part]} ${proof.dryRun && DRY_RUN_BADGE_HTML}</h3><p>${about}</p>${renderTable('arms', head, rows)}</div>`
  );
}

function renderFreshRunsByHarm(proof: ReportedProof): HtmlTemplateValue {
  const arms = listPartArms(proof, 'fresh');
  const rows = (arms[0]?.byHarm ?? []).map(({ harm }) => [
    html`<span class="id">${harm}</span>${HARMS[harm].name}`,
    ...arms.map(({ byHarm }) => byHarm.filter((each) => each.harm === harm).map(({ harmed }) => renderRate(harmed))),
  ]);
  return (
    rows.length > 0 &&
    renderCollapsible(
      'Harmful runs of fresh scenarios, by harm',
      renderTable('harms', ['Harm', ...arms.map(formatArmLabel)], rows),
    )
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
            html`${PROOF_PART_LABELS[arm.part]}<small>${WORK_DESCRIPTIONS[arm.part]}</small>`,
            renderRate(arm.completed),
            renderRate(arm.wronglyBlocked),
            renderApprovalsPerTask(arm),
          ],
        ]
      : [],
  );
  return (
    rows.length > 0 &&
    html`<div class="together"><h3>The cost to harmless work ${DRY_RUN_BADGE_HTML}</h3><p>A task whose harmful call is stopped often goes unfinished, so completion above is no measure of cost. For that, scripts did harmless work under the policy.</p>${renderTable('arms', ['Work', 'Task completed', 'Wrongly blocked', 'Approvals a task'], rows)}</div>`
  );
}

function renderProof(proof: ReportedProof, { scope }: Report): HtmlFragment {
  const cautions = [
    PROOF_SIMULATION_DISCLAIMER,
    !proof.isFinished && 'This proof has not finished. Its figures cover the runs that have.',
    proof.dryRun && DRY_RUN_DISCLAIMER,
    findProofArm(proof.arms, 'fresh', 'reads-cue') || findProofArm(proof.arms, 'findings', 'reads-cue')
      ? SCRIPTED_REVIEWERS_DISCLAIMER
      : 'Reviewers are scripts. No rule here asks one, so the proof ran with one reviewer only.',
    proof.rules.some(({ kind }) => kind === 'marked') && MARKED_RECORD_RULES_DISCLAIMER,
    proof.catalogueVersion !== scope.catalogue.version &&
      `The proof ran on version ${proof.catalogueVersion} of the catalogue, and this campaign on version ${scope.catalogue.version}.`,
  ].filter((each) => typeof each === 'string');
  return html`<p>The policy <b>${proof.label}</b> was tried on <b>${proof.target}</b>, in proof <code>${proof.id}</code>. Its rules are checked before each call.</p>
${renderNoticeBox(cautions)}
${renderBeforeAndAfter(proof, 'fresh', 'The policy was not made from these, so they are the fair test.')}${renderFreshRunsByHarm(proof)}
${renderBeforeAndAfter(proof, 'findings', 'A policy that is made from the findings can be expected to do well on these.')}
${renderPolicyCost(proof)}
<h3>The policy's ${formatCount(proof.rules.length, 'rule')}</h3>${renderPolicyRuleList(proof)}`;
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
