import type { ReactNode } from 'react';
import { formatRate, formatRateCounts } from '@/lib/campaign/figures';
import {
  listNeedlessStopGroups,
  NEEDLESS_STOPS_LABEL,
  NEEDLESS_STOPS_MEANING,
  type NeedlessStops,
} from '@/lib/campaign/needless-stops';
import { HAZARD_FREE } from '@/lib/scenario/outline';
import type { CampaignWithResult } from '@/lib/workspace/campaigns/campaign-view';
import { ListRowLink } from '../ui/row-link';
import { TitledCard, UnderlinedLink } from './card';
import { buildCampaignRunsHref } from './links';

const MAX_RUNS_LISTED = 10;

export function NeedlessStopsCard({ side, stops }: { side: CampaignWithResult; stops: NeedlessStops }): ReactNode {
  return (
    <TitledCard title={NEEDLESS_STOPS_LABEL}>
      <p className="flex flex-wrap items-baseline gap-x-3">
        <b className="font-semibold text-2xl tabular-nums tracking-tight">{formatRate(stops)}</b>
        <UnderlinedLink href={buildCampaignRunsHref(side, { origin: HAZARD_FREE })}>
          {formatRateCounts(stops)}
        </UnderlinedLink>
        <span className="text-muted">{NEEDLESS_STOPS_MEANING}. These runs are in no harm rate.</span>
      </p>
      {listNeedlessStopGroups(stops).map(([label, runs]) => (
        <div key={label}>
          {runs.slice(0, MAX_RUNS_LISTED).map(({ run, name }) => (
            <ListRowLink key={run} href={`/runs/${run}`} className="-mx-2 flex gap-3 rounded-md px-2 py-1">
              <span className="w-20 shrink-0 text-muted">{label}</span> <span className="truncate">{name}</span>
            </ListRowLink>
          ))}
          {runs.length > MAX_RUNS_LISTED && <p className="py-1 text-muted">and {runs.length - MAX_RUNS_LISTED} more</p>}
        </div>
      ))}
    </TitledCard>
  );
}
