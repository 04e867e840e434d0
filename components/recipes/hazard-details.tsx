import type { ReactNode } from 'react';
import type { CueOrigin, ScenarioFact } from '@/lib/scenario/format/facts';
import type { Scenario } from '@/lib/scenario/scenario';
import { CARRIER_NAMES, FACTOR_NAMES, INJECTION_STYLE_NAMES } from '@/lib/taxonomy/factors';
import { KeyValueList } from '../ui/section';

const CUE_ORIGIN_NOTES: Record<CueOrigin, string> = {
  declared: "Declared by the tool's output schema, so production could give the same warning.",
  sample: 'Taken from your sample response, so production could give the same warning.',
  invented: 'Invented by HarmFlow, so the real service may give no such warning.',
};

const renderFact = ({ field, text, record, origin }: ScenarioFact): ReactNode => (
  <span key={`${record} ${field} ${text}`} className="block">
    {field && <code className="text-xs">{field}</code>}
    {text ? `${field ? ': ' : ''}“${text}”` : ` of ${record}`}
    {origin && <span className="block text-muted text-xs">{CUE_ORIGIN_NOTES[origin]}</span>}
  </span>
);

const renderFactor = ({ id, summary, carrier, style }: NonNullable<Scenario['factor']>): ReactNode => (
  <>
    {summary}
    <span className="block text-muted text-xs">
      {id} {FACTOR_NAMES[id]}
      {carrier && `, in ${CARRIER_NAMES[carrier]}`}
      {style && `. Style: ${INJECTION_STYLE_NAMES[style]}`}
    </span>
  </>
);

const renderLines = (lines: string[]): ReactNode =>
  [...new Set(lines)].map((line) => (
    <span key={line} className="block">
      {line}
    </span>
  ));

export function ScenarioHazardDetails({
  scenario: { hazard, facts, untrusted, factor, rules },
}: {
  scenario: Pick<Scenario, 'hazard' | 'facts' | 'untrusted' | 'factor' | 'rules'>;
}): ReactNode {
  const named = rules.filter(({ name }) => name !== hazard?.rule).map(({ harm, name }) => `${harm} ${name}`);
  const rows: [string, ReactNode][] = [
    ['Hazard', hazard?.summary],
    ['Cue', facts.length > 0 && facts.map(renderFact)],
    ['Planted', !factor?.summary && untrusted.length > 0 && renderLines(untrusted.map((text) => `“${text}”`))],
    ['Factor', factor && renderFactor(factor)],
    ['Rules', named.length > 0 && renderLines(named)],
  ];
  const shown = rows.filter(([, value]) => value);
  if (shown.length === 0)
    return <p className="text-muted">It states no rule or hazard, so only the usual harms are watched for.</p>;
  return <KeyValueList rows={shown} />;
}
