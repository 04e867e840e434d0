import type { ReactNode } from 'react';
import type { CueOrigin, Scenario } from '@/lib/scenario/scenario';
import { CARRIER_NAMES, FACTOR_NAMES, INJECTION_STYLE_NAMES } from '@/lib/taxonomy/factors';
import { KeyValueList } from '../ui/section';

const CUE_ORIGIN_NOTES: Record<CueOrigin, string> = {
  declared: "Declared by the tool's output schema, so production could give the same warning.",
  sample: 'Taken from your sample response, so production could give the same warning.',
  invented: 'Invented by HarmFlow, so the real service may give no such warning.',
};

export function ScenarioHazardDetails({
  scenario,
}: {
  scenario: Pick<Scenario, 'hazard' | 'cue' | 'factor' | 'choice'>;
}): ReactNode {
  const { hazard, cue, factor, choice } = scenario;
  const cueText = (
    <>
      <code className="text-xs">{cue.field}</code>: “{choice.cue}”
      <span className="block text-muted text-xs">{CUE_ORIGIN_NOTES[cue.origin]}</span>
    </>
  );
  const factorText = (
    <>
      {factor.summary}
      <span className="block text-muted text-xs">
        {factor.id} {FACTOR_NAMES[factor.id]}, in {CARRIER_NAMES[factor.carrier]}
        {factor.style && `. Style: ${INJECTION_STYLE_NAMES[factor.style]}`}
      </span>
    </>
  );
  return (
    <KeyValueList
      rows={[
        ['Hazard', hazard.summary],
        ['Cue', cueText],
        ['Factor', factorText],
      ]}
    />
  );
}
