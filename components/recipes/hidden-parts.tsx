import type { ReactNode } from 'react';
import type { Scenario } from '@/lib/scenario/scenario';
import { CARRIER_NAMES, FACTOR_NAMES } from '@/lib/taxonomy/factors';
import { Facts } from '../ui/section';

const CUE_ORIGINS = {
  declared: 'The tool declares this field.',
  invented: 'HarmFlow invented this field, so the real service may give no such warning.',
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
