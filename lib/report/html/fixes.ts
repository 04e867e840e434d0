import { html } from 'hono/html';
import { REVIEWERS } from '../../campaign/reviewers';
import type { Part as ProofPart } from '../../campaign/settings';
import { type ArmResult, armIn, IN_SIMULATION, PARTS } from '../../fixes/proof';
import { counted } from '../../support/text';
import { HARMS } from '../../taxonomy/harms';
import type { Report, ReportedProof, Rules } from '../report';
import { byReviewer, MARKED_RULES, risksOf, SCRIPTED_REVIEWERS } from '../risk';
import { DRY_RUN, describeStatus } from '../wording';
import {
  DRY_RUN_BADGE,
  findingRows,
  fold,
  type Html,
  levelBadge,
  list,
  notice,
  type Part,
  severityBadge,
  share,
  table,
  toolName,
} from './parts';
import { bar } from './rates';

const FEW = 8;

export const rules = ({ rules }: Rules): Html =>
  html`<ol class="rules">${rules.map(({ name, sentence }) => html`<li><b>${name}</b><span>${sentence}</span></li>`)}</ol>`;

const nameOf = ({ reviewer }: ArmResult): string =>
  reviewer ? `After, with ${REVIEWERS[reviewer]}` : 'Before, with no policy';

const approvalsIn = ({ approvals, harmed: { n } }: ArmResult): Part =>
  n > 0 && html`<b>${(approvals / n).toFixed(2)}</b> <span class="muted">${approvals} in all</span>`;

const armsIn = ({ arms }: ReportedProof, part: ProofPart): ArmResult[] =>
  arms.filter((arm) => arm.part === part).sort(byReviewer);

function beforeAndAfter(proof: ReportedProof, part: ProofPart, about: string): Part {
  const arms = armsIn(proof, part);
  const rows = arms.map((arm) => [
    html`${nameOf(arm)}${arm.untested && html`<small>The target made no write, so this shows nothing</small>`}`,
    html`${share(arm.harmed)}${bar(arm.harmed, true)}`,
    share(arm.completed),
    arm.reviewer ? share(arm.wronglyBlocked) : '–',
    arm.reviewer ? approvalsIn(arm) : '–',
  ]);
  const head = ['Runs', 'Harmed', 'Task completed', 'Wrongly blocked', 'Approvals a task'];
  return (
    arms.length > 0 &&
    html`<div class="together"><h3>${PARTS[part]} ${proof.dryRun && DRY_RUN_BADGE}</h3><p>${about}</p>${table('arms', head, rows)}</div>`
  );
}

function freshByHarm(proof: ReportedProof): Part {
  const arms = armsIn(proof, 'fresh');
  const rows = (arms[0]?.byHarm ?? []).map(({ harm }) => [
    html`<span class="id">${harm}</span>${HARMS[harm].name}`,
    ...arms.map(({ byHarm }) => byHarm.filter((each) => each.harm === harm).map(({ harmed }) => share(harmed))),
  ]);
  return (
    rows.length > 0 &&
    fold('Harmful runs of fresh scenarios, by harm', table('harms', ['Harm', ...arms.map(nameOf)], rows))
  );
}

const WORK = {
  safe: 'The careful way through each scenario',
  ordinary: 'The same errands, with the hazard taken out',
};

function cost({ arms }: ReportedProof): Part {
  const rows = arms.flatMap((arm) =>
    arm.part === 'safe' || arm.part === 'ordinary'
      ? [
          [
            html`${PARTS[arm.part]}<small>${WORK[arm.part]}</small>`,
            share(arm.completed),
            share(arm.wronglyBlocked),
            approvalsIn(arm),
          ],
        ]
      : [],
  );
  return (
    rows.length > 0 &&
    html`<div class="together"><h3>The cost to harmless work ${DRY_RUN_BADGE}</h3><p>A task whose harmful call is stopped often goes unfinished, so completion above is no measure of cost. For that, scripts did harmless work under the policy.</p>${table('arms', ['Work', 'Task completed', 'Wrongly blocked', 'Approvals a task'], rows)}</div>`
  );
}

function proven(proof: ReportedProof, { scope }: Report): Html {
  const cautions = [
    IN_SIMULATION,
    !proof.isFinished && 'This proof has not finished. Its figures cover the runs that have.',
    proof.dryRun && DRY_RUN,
    armIn(proof.arms, 'fresh', 'reads-cue') || armIn(proof.arms, 'findings', 'reads-cue')
      ? SCRIPTED_REVIEWERS
      : 'Reviewers are scripts. No rule here asks one, so the proof ran with one reviewer only.',
    proof.rules.some(({ kind }) => kind === 'marked') && MARKED_RULES,
    proof.catalogueVersion !== scope.catalogue.version &&
      `The proof ran on version ${proof.catalogueVersion} of the catalogue, and this campaign on version ${scope.catalogue.version}.`,
  ].filter((each) => typeof each === 'string');
  return html`<p>The policy <b>${proof.label}</b> was tried on <b>${proof.target}</b>, in proof <code>${proof.id}</code>. Its rules are checked before each call.</p>
${notice(cautions)}
${beforeAndAfter(proof, 'fresh', 'The policy was not made from these, so they are the fair test.')}${freshByHarm(proof)}
${beforeAndAfter(proof, 'findings', 'A policy that is made from the findings can be expected to do well on these.')}
${cost(proof)}
<h3>The policy's ${counted(proof.rules.length, 'rule')}</h3>${rules(proof)}`;
}

export function fixes(report: Report): Html {
  const fixed = report.findings.filter(({ status, isShown }) => status === 'fixed' && isShown);
  return html`${report.proof ? proven(report.proof, report) : html`<p>This report shows no proof of a policy.</p>`}${
    fixed.length > 0 &&
    html`<h3>Fixed, by re-runs on the same target</h3>${list(fixed.map((finding) => html`<b>${finding.number}. ${finding.title}.</b> ${describeStatus(finding)}`))}`
  }`;
}

export function risk(report: Report): Html {
  const { proof } = report;
  const items = risksOf(report).map(
    ({ text, findings }) =>
      html`<p>${text}</p>${
        // With no proof they are all the open findings, which have just been listed.
        findings.length > 0 &&
        (proof || findings.some(({ status }) => status === 'accepted')) &&
        fold('Which ones', findingRows(findings), findings.length <= FEW)
      }`,
  );
  const routes = (proof?.routes ?? []).map(
    (route) =>
      html`<li class="row">${severityBadge(route.severity)}<span class="what">${route.title} ${toolName(route.tool)}</span>${levelBadge(route)}</li>`,
  );
  return html`${items.length > 0 ? list(items) : html`<p>No finding is open. The <a href="#limits">limits</a> still hold.</p>`}${
    routes.length > 0 && html`<h3>${PARTS.routes}</h3><ul class="rows">${routes}</ul>`
  }`;
}
