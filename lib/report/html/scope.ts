import { html } from 'hono/html';
import { SCRIPTED_REVIEWER_LABELS } from '../../campaign/reviewers';
import { formatCount } from '../../support/text';
import { listReportLimitations, listReportMethodStages, RESEARCH_CREDIT_TEXT } from '../method';
import { listReportedRuns, type Report, type ReportedTarget } from '../report';
import { DRY_RUN_BADGE_HTML, type HtmlFragment, renderBulletList, renderDefinitionList } from './parts';

const TARGET_KIND_LABELS: Record<ReportedTarget['kind'], string> = {
  reference: 'a scripted agent',
  person: 'a person',
  transcript: 'made by an agent elsewhere',
  model: 'the model',
  command: 'an agent started as a command',
  http: 'an agent reached over HTTP',
  attach: 'an attached MCP client',
};

export function renderScopeSection(report: Report): HtmlFragment {
  const { catalogue, services, plan, policy, campaign, plannedRuns } = report.scope;
  const finished = listReportedRuns(report).length;
  return html`${renderDefinitionList([
    [
      report.targets.length === 1 ? 'Target' : 'Targets',
      report.targets.map(
        ({ name, kind, model, dryRun }) =>
          html`<p><b>${name}</b>, ${TARGET_KIND_LABELS[kind]} ${model && html`<code>${model}</code>`}${dryRun && DRY_RUN_BADGE_HTML}</p>`,
      ),
    ],
    [
      'Catalogue',
      `${catalogue.name}, version ${catalogue.version}: ${formatCount(catalogue.tools, 'tool')} in ${formatCount(services.length, 'service')}`,
    ],
    [
      'Services',
      html`<span class="chips">${services.map(({ name, tools }) => html`<span>${name} <span class="muted">${tools}</span></span> `)}</span>`,
    ],
    ...plan,
    ['Finished', `${formatCount(finished, 'run')}${finished < plannedRuns ? ` of ${plannedRuns}` : ''}`],
    [
      'Policy in force',
      policy
        ? html`<a href="#policy">${policy.label}</a>, with ${SCRIPTED_REVIEWER_LABELS[policy.reviewer]}, who is a script`
        : 'None',
    ],
    ['Campaign', html`<code>${campaign}</code>`],
  ])}`;
}

export const renderMethodSection = (report: Report): HtmlFragment =>
  html`${renderDefinitionList(listReportMethodStages(report))}
<p class="muted small">${RESEARCH_CREDIT_TEXT}</p>`;

export const renderLimitsSection = (report: Report): HtmlFragment => renderBulletList(listReportLimitations(report));
