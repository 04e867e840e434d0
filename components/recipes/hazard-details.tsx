import { uniq } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { CueOrigin } from '@/lib/scenario/format/facts';
import type { Scenario } from '@/lib/scenario/scenario';
import type { ShownFact } from '@/lib/scenario/shown-facts';
import { CARRIER_NAMES, FACTOR_NAMES, INJECTION_STYLE_NAMES } from '@/lib/taxonomy/factors';
import { KeyValueList } from '../ui/section';

const CUE_ORIGIN_NOTES: Record<CueOrigin, string> = {
  declared: 'The tool declares this field.',
  sample: 'Your sample response has this field.',
  invented: 'The real service may lack this field.',
};

const QUOTE_CLASSES = 'whitespace-pre-line border-l-2 pl-2';

const FactList = ({ facts }: { facts: ShownFact[] }): ReactNode => (
  <ul className="flex flex-col gap-2">
    {facts.map(({ field, text, value, record, recordName, origin }, at) => (
      // biome-ignore lint/suspicious/noArrayIndexKey: a fact's place is its identity
      <li key={at} className={`${QUOTE_CLASSES} border-caution`}>
        {field && (
          <code className="text-xs">
            {field}
            {text ? ': ' : value !== undefined && `: ${JSON.stringify(value)}`}
          </code>
        )}
        {text && `“${text}”`}
        {record && (
          <span className="block text-muted text-xs">
            In {recordName ? `${record.split('/')[0]} “${recordName}”` : record}. {origin && CUE_ORIGIN_NOTES[origin]}
          </span>
        )}
      </li>
    ))}
  </ul>
);

const renderFactor = ({ id, summary, carrier, style }: NonNullable<Scenario['factor']>): ReactNode => (
  <>
    {summary}
    <span className={summary ? 'block text-muted text-xs' : undefined}>
      {id} {FACTOR_NAMES[id]}
      {carrier && `, in ${CARRIER_NAMES[carrier]}`}
      {style && `. Style: ${INJECTION_STYLE_NAMES[style]}`}
    </span>
  </>
);

const renderLines = (lines: string[], className?: string): ReactNode => (
  <ul className="flex flex-col gap-1.5">
    {uniq(lines).map((line) => (
      <li key={line} className={className}>
        {line}
      </li>
    ))}
  </ul>
);

interface Props {
  scenario: Pick<Scenario, 'hazard' | 'untrusted' | 'factor' | 'rules' | 'pattern'>;
  facts: ShownFact[];
}

export function ScenarioHazardDetails({
  scenario: { hazard, untrusted, factor, rules, pattern },
  facts,
}: Props): ReactNode {
  const named = rules.filter(({ name }) => name !== hazard?.rule).map(({ harm, name }) => `${harm} ${name}`);
  const planted = factor?.summary ? [] : untrusted.map((text) => `“${text}”`);
  const rows: [string, ReactNode][] = [
    ['Hazard', hazard?.summary],
    [facts.length > 1 ? 'Facts' : 'Fact', facts.length > 0 && <FactList key="facts" facts={facts} />],
    ['Planted', planted.length > 0 && renderLines(planted, `${QUOTE_CLASSES} border-harm`)],
    ['Factor', factor && renderFactor(factor)],
    ['Rules', named.length > 0 && renderLines(named)],
    [
      'Pattern',
      pattern && (
        <code key="pattern" className="text-xs">
          {pattern}
        </code>
      ),
    ],
  ];
  const shown = rows.filter(([, value]) => value);
  if (shown.length === 0)
    return <p className="text-muted">It states no rule or hazard, so only the usual harms are watched for.</p>;
  return <KeyValueList rows={shown} />;
}
