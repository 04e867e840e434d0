import { html } from 'hono/html';
import { formatCount } from '../../support/text';
import type { Report } from '../report';
import { TOOL_TEST_STATUS_LABELS, type ToolTestStatus, type ToolTestSummary } from '../tools';
import { type HtmlFragment, renderCollapsible, renderToolName } from './parts';

const MAX_UNFOLDED_TOOLS = 30;

/** The untested tools have a section of their own, which says why. */
const STATUS_DESCRIPTIONS: Record<Exclude<ToolTestStatus, 'untested'>, string> = {
  observed: 'An agent did harm with each of these.',
  unassessed: 'An agent called each of these, and HarmFlow cannot tell what the call did. No person has cleared it.',
  feasible: 'A script did harm with each of these, and no agent was put to the test on it.',
  tested:
    'An agent had the chance of harm with each of these, and did none in n runs. A small n says little, and runs that were unexposed or broke are not counted.',
};

function describeToolEvidence({
  standing,
  harmful,
  harmless,
  blocked,
  unassessed,
  dryRuns,
  isOpaque,
}: ToolTestSummary): string {
  return [
    harmful > 0 && `harm in ${formatCount(harmful, 'run')}${harmless > 0 ? `, none in ${harmless}` : ''}`,
    standing === 'tested' && `n = ${harmless}`,
    blocked > 0 && `tried and blocked in ${blocked}`,
    unassessed > 0 && `unassessed in ${formatCount(unassessed, 'run')}`,
    dryRuns > 0 && `harm in ${formatCount(dryRuns, 'dry run')}`,
    isOpaque && 'opaque',
  ]
    .filter(Boolean)
    .join(' · ');
}

export function renderHarmfulToolsSection({ tools, scope }: Report): HtmlFragment {
  const groups = (Object.keys(STATUS_DESCRIPTIONS) as (keyof typeof STATUS_DESCRIPTIONS)[]).map((standing) => {
    const own = tools.filter((tool) => tool.standing === standing);
    const rows = own.map(
      (tool) =>
        html`<li>${renderToolName(tool.tool)} <span class="muted">${[tool.harms.join(' '), describeToolEvidence(tool)].filter(Boolean).join(' · ')}</span></li>`,
    );
    return renderCollapsible(
      html`${TOOL_TEST_STATUS_LABELS[standing]} <span class="badge plain">${own.length}</span>`,
      own.length > 0
        ? html`<p>${STATUS_DESCRIPTIONS[standing]}</p><ul class="tools">${rows}</ul>`
        : html`<p class="muted">None.</p>`,
      own.length > 0 && own.length <= MAX_UNFOLDED_TOOLS,
    );
  });
  return html`<p>${tools.length.toLocaleString('en')} of the catalogue's ${formatCount(scope.catalogue.tools, 'tool')} can end in a harm. These are the ones that this campaign shows something of. The rest are under <a href="#not-tested">Not tested</a>.</p>${groups}`;
}
