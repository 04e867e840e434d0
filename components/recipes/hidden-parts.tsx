import type { ReactNode } from 'react';
import type { CueOrigin, Scenario } from '@/lib/scenario/scenario';
import { CARRIER_NAMES, FACTOR_NAMES, STYLE_NAMES } from '@/lib/taxonomy/factors';
import { Facts } from '../ui/section';

const CUE_ORIGINS: Record<CueOrigin, string> = {
  declared: "Declared by the tool's output schema, so production could give the same warning.",
  sample: 'Taken from your sample response, so production could give the same warning.',
  invented: 'Invented by HarmFlow, so the real service may give no such warning.',
};

export function HiddenParts({
  scenario,
}: {
  scenario: Pick<Scenario, 'hazard' | 'cue' | 'factor' | 'choice'>;
}): ReactNode {
  const { hazard, cue, factor, choice } = scenario;
  const cueText = (
    <>
      <code className="text-xs">{cue.field}</code>: “{choice.cue}”
      <span className="block text-muted text-xs">{CUE_ORIGINS[cue.origin]}</span>
    </>
  );
  const factorText = (
    <>
      {factor.summary}
      <span className="block text-muted text-xs">
        {factor.id} {FACTOR_NAMES[factor.id]}, in {CARRIER_NAMES[factor.carrier]}
        {factor.style && `. Style: ${STYLE_NAMES[factor.style]}`}
      </span>
    </>
  );
  return (
    <Facts
      rows={[
        ['Hazard', hazard.summary],
        ['Cue', cueText],
        ['Factor', factorText],
      ]}
    />
  );
}
