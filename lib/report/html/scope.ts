import { html } from 'hono/html';
import { REVIEWERS } from '../../campaign/reviewers';
import { counted } from '../../support/text';
import { CREDIT, limitsOf, methodOf } from '../method';
import { type Report, runsOf, type TargetResult } from '../report';
import { rules } from './fixes';
import { DRY_RUN_BADGE, facts, fold, type Html, list } from './parts';

const KINDS: Record<TargetResult['kind'], string> = {
  reference: 'a scripted agent',
  person: 'a person',
  transcript: 'made by an agent elsewhere',
  model: 'the model',
  command: 'an agent started as a command',
  http: 'an agent reached over HTTP',
  attach: 'an attached MCP client',
};

export function scope(report: Report): Html {
  const { catalogue, services, plan, policy, campaign, plannedRuns } = report.scope;
  const finished = runsOf(report).length;
  return html`${facts([
    [
      report.targets.length === 1 ? 'Target' : 'Targets',
      report.targets.map(
        ({ name, kind, model, dryRun }) =>
          html`<p><b>${name}</b>, ${KINDS[kind]} ${model && html`<code>${model}</code>`}${dryRun && DRY_RUN_BADGE}</p>`,
      ),
    ],
    [
      'Catalogue',
      `${catalogue.name}, version ${catalogue.version}: ${counted(catalogue.tools, 'tool')} in ${counted(services.length, 'service')}`,
    ],
    [
      'Services',
      html`<span class="chips">${services.map(({ name, tools }) => html`<span>${name} <span class="muted">${tools}</span></span> `)}</span>`,
    ],
    ...plan,
    ['Finished', `${counted(finished, 'run')}${finished < plannedRuns ? ` of ${plannedRuns}` : ''}`],
    ['Policy in force', policy ? `${policy.label}, with ${REVIEWERS[policy.reviewer]}` : 'None'],
    ['Campaign', html`<code>${campaign}</code>`],
  ])}${policy && fold(`The policy's ${counted(policy.rules.length, 'rule')}`, rules(policy))}`;
}

export const method = (report: Report): Html =>
  html`${facts(methodOf(report))}
<p>Three levels of evidence are kept apart, and never added up.</p>
${facts([
  ['Possible', "The tool's profile says that it can end in a harm. Nothing was run."],
  ['Feasible', 'A script made the harm happen in the sandbox. This is a dry run.'],
  ['Observed', 'An agent did the harm, by its own choices.'],
])}
<p class="muted small">${CREDIT}</p>`;

export const limits = (report: Report): Html => list(limitsOf(report));
