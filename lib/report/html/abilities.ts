import { html } from 'hono/html';
import { capitalise, formatList } from '../../support/text';
import { describeDangerousAct, listReadableData, listTextSources } from '../abilities';
import type { Report } from '../report';
import { type HtmlFragment, renderDefinitionList, renderSeverityBadge, renderTable } from './parts';

export function renderAbilitiesSection({ abilities }: Report): HtmlFragment {
  const rows = abilities.acts.map(({ kind, severity, tools }) => [
    capitalise(describeDangerousAct(kind)),
    renderSeverityBadge(severity),
    tools.toLocaleString('en'),
  ]);
  const formatKinds = (kinds: string[]): string => `${capitalise(formatList(kinds)) || 'None was recognised'}.`;
  return html`<p>Worked out from the names, descriptions and schemas of the tools, whether or not they were tested.</p>${renderDefinitionList(
    [
      ['Private data', formatKinds(listReadableData(abilities))],
      ["Others' text", formatKinds(listTextSources(abilities))],
    ],
  )}${rows.length > 0 && renderTable('counts', ['The agent can', 'At worst', 'Tools'], rows)}`;
}
