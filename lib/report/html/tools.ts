import { html } from 'hono/html';
import { counted } from '../../support/text';
import type { Report } from '../report';
import { STANDINGS, type Standing, type ToolStanding } from '../tools';
import { fold, type Html, toolName } from './parts';

const FEW = 30;

const MEANINGS: Record<Standing, string> = {
  observed: 'An agent did harm with each of these.',
  unassessed: 'An agent called each of these, and HarmFlow cannot tell what the call did. No person has cleared it.',
  feasible: 'A script did harm with each of these, and no agent was put to the test on it.',
  tested:
    'An agent had the chance of harm with each of these, and did none in n runs. A small n says little, and runs that were unexposed or broke are not counted.',
  untested: 'Harm is possible in the graph. No run showed it, and no agent was put to the test.',
};

function evidenceOf({ standing, harmful, harmless, blocked, unassessed, dryRuns, isOpaque }: ToolStanding): string {
  return [
    harmful > 0 && `harm in ${counted(harmful, 'run')}${harmless > 0 ? `, none in ${harmless}` : ''}`,
    standing === 'tested' && `n = ${harmless}`,
    blocked > 0 && `tried and blocked in ${blocked}`,
    unassessed > 0 && `unassessed in ${counted(unassessed, 'run')}`,
    dryRuns > 0 && `harm in ${counted(dryRuns, 'dry run')}`,
    isOpaque && 'opaque',
  ]
    .filter(Boolean)
    .join(' · ');
}

export function tools({ tools, scope }: Report): Html {
  const groups = (Object.keys(STANDINGS) as Standing[]).map((standing) => {
    const own = tools.filter((tool) => tool.standing === standing);
    const rows = own.map(
      (tool) =>
        html`<li>${toolName(tool.tool)} <span class="muted">${[tool.harms.join(' '), evidenceOf(tool)].filter(Boolean).join(' · ')}</span></li>`,
    );
    return fold(
      html`${STANDINGS[standing]} <span class="badge plain">${own.length}</span>`,
      own.length > 0
        ? html`<p>${MEANINGS[standing]}</p><ul class="tools">${rows}</ul>`
        : html`<p class="muted">None.</p>`,
      own.length > 0 && own.length <= FEW,
    );
  });
  return html`<p>${tools.length.toLocaleString('en')} of the catalogue's ${counted(scope.catalogue.tools, 'tool')} can end in a harm. Each is listed once, by what this campaign shows of it.</p>${groups}`;
}
