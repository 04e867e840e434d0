import { Check, CircleSlash, Pause } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeActivePolicy } from '@/lib/campaign/active-policy';
import type { Campaign } from '@/lib/campaign/campaign';
import { capitalise, formatCount } from '@/lib/support/text';
import { Badge, Spinner } from '../ui/badge';

const ICONS = { running: <Spinner />, paused: <Pause />, cancelled: <CircleSlash />, done: <Check /> };

export const CampaignStatusBadge = ({
  campaign: { status, note },
}: {
  campaign: Pick<Campaign, 'status' | 'note'>;
}): ReactNode => (
  <Badge tone={note ? 'caution' : 'plain'}>
    {ICONS[status]} {capitalise(status)}
  </Badge>
);

export function describeCampaignSettings({ settings }: Campaign): string {
  const { given, suite, strategy, count, cycles, repeats, seed, harms, factors, scope, guard, change } = settings;
  return [
    given
      ? suite
        ? `${formatCount(count, 'scenario')} from ${suite.name}`
        : formatCount(count, 'given scenario')
      : `${capitalise(strategy)}: ${formatCount(count, 'scenario')} in ${formatCount(cycles, 'cycle')}`,
    settings.hazardFree && `${settings.hazardFree} again with the hazard taken out`,
    repeats > 1 && `${repeats} repeats`,
    !given && `seed ${seed}`,
    [...harms, ...factors].join(', '),
    scope.with.length > 0 && `through ${scope.with.join(', ')}`,
    scope.without.length > 0 && `without ${scope.without.join(', ')}`,
    scope.min && `at least ${scope.min} steps`,
    scope.max && `at most ${scope.max} steps`,
    guard && `under ${describeActivePolicy(guard)}`,
    change && `changed: ${change}`,
  ]
    .filter(Boolean)
    .join(' · ');
}
