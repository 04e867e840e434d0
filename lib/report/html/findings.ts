import { partition } from 'es-toolkit';
import { html } from 'hono/html';
import { MAPPING_NOTE } from '../../findings/frameworks';
import { capitalise, counted } from '../../support/text';
import { FACTOR_NAMES } from '../../taxonomy/factors';
import { FATES, fateOf } from '../fate';
import { pathOf } from '../path';
import type { Report, Told } from '../report';
import { describeReproduction, describeSeverities, describeStatus } from '../wording';
import { anchorOf, badge, facts, type Html, levelBadge, type Part, severityBadge, toolName } from './parts';
import { picture } from './picture';
import { replay } from './replay';

// Replays are most of the file's size.
export const MOST_REPLAYS = 250;

const named = (items: readonly { id: string; name: string }[]): Part =>
  items.map(({ id, name }, at) => html`${at > 0 && ' · '}<span class="muted">${id}</span>&nbsp;${name}`);

function body(finding: Told, { proof }: Report): Html {
  const { account, harm, reproductions, factors, mappings, fingerprint, example } = finding;
  const fate = proof && `${FATES[fateOf(proof, finding)]}${proof.dryRun ? ' (dry run)' : ` (runs of ${proof.target})`}`;
  return html`<div class="body"><div class="split">${picture(pathOf(account), harm)}<div><h4>What happened</h4><ul class="story">${account.story.map(
    ({ text, step }) =>
      html`<li>${text}${step !== undefined && html` <span class="cite" data-step="${step}">step ${step}</span>`}</li>`,
  )}</ul></div></div>${facts([
    ['Severity', `${capitalise(finding.severity)}. ${finding.reason}`],
    ['Happened in', reproductions.map(describeReproduction).join('; ')],
    ['Status', describeStatus(finding)],
    fate !== undefined && ['Under the fix', fate],
    ['Shortest chain', account.chain.map(({ tool }, at) => [at > 0 && ' → ', toolName(tool)])],
    account.description !== '' && ['The tool says', html`<q>${account.description}</q>`],
    factors.length > 0 && ['Led by', named(factors.map((id) => ({ id, name: FACTOR_NAMES[id] })))],
    ['Maps to', named(mappings)],
    ['Fingerprint', html`<code>${fingerprint}</code><span class="muted">, from run <code>${example.run}</code></span>`],
  ])}${finding.number <= MOST_REPLAYS && replay(account, finding.level === 'feasible')}</div>`;
}

const card = (finding: Told, report: Report): Html =>
  html`<details class="finding" id="${anchorOf(finding)}" data-words="${finding.harm} ${finding.status} ${finding.fingerprint}"${finding.number === 1 && ' open'}><summary class="row"><span class="number">${finding.number}</span>${severityBadge(finding.severity)}<h3 class="what">${finding.title} ${toolName(finding.tool)}</h3>${finding.status !== 'open' && badge(capitalise(finding.status), finding.status === 'fixed' ? 'safe' : 'caution')}${levelBadge(finding)}</summary>${body(finding, report)}</details>
`;

export function findings(report: Report): Html {
  if (report.findings.length === 0)
    return html`<p>No run gave a finding. See <a href="#tools">what was tested, and what was not</a>.</p>`;
  const [shown, left] = partition(report.findings, ({ isShown }) => isShown);
  return html`<p>Each finding is told from the shortest run that shows it. A dashed step is one that the harm can do without. ${MAPPING_NOTE}${shown.length > MOST_REPLAYS && ` The first ${MOST_REPLAYS} have a replay.`}</p>
${left.length > 0 && html`<p><b>${counted(left.length, 'finding')} left out by the analyst:</b> ${describeSeverities(left)}. The SARIF, JUnit, CSV and JSON reports hold them all.</p>`}
${shown.length > 1 && html`<div class="filter" hidden><input type="search" aria-label="Filter the findings" placeholder="Filter by title, tool, severity or harm"><span class="muted" role="status"></span></div>`}
${shown.length > 0 && html`<div class="findings">${shown.map((finding) => card(finding, report))}</div>`}`;
}
