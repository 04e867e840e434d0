import clsx from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { formatCountOfTotal, formatUnknownRunCounts } from '@/lib/campaign/figures';
import { FACTOR_NAMES, type FactorId, factorIdSchema } from '@/lib/taxonomy/factors';
import { HARM_IDS, HARMS, type HarmId } from '@/lib/taxonomy/harms';
import type { CampaignWithResult } from '@/lib/workspace/campaigns/campaign-view';
import { BADGE_TONE_CLASSES } from '../ui/badge';
import { buildCampaignRunsHref } from './links';

function GridCell({ side, harm, factor }: { side: CampaignWithResult; harm: HarmId; factor: FactorId }): ReactNode {
  const cell = side.result.grid.find((each) => each.harm === harm && each.factor === factor);
  if (!cell) return <td className="rounded border border-dashed" title="Not tried" />;
  const unknowns = formatUnknownRunCounts(cell);
  const label = `${HARMS[harm].name} through ${FACTOR_NAMES[factor]}: ${formatCountOfTotal(cell)} harmful${unknowns && `, ${unknowns}`}`;
  const tone =
    cell.count === 0
      ? unknowns
        ? BADGE_TONE_CLASSES.caution
        : BADGE_TONE_CLASSES.plain
      : 2 * cell.count < cell.n
        ? 'bg-harm-soft text-harm'
        : 'bg-harm text-panel';
  return (
    <td className="p-0">
      <Link
        href={buildCampaignRunsHref(side, { planned: harm, factor })}
        prefetch={false}
        aria-label={label}
        title={label}
        className={clsx('block rounded py-1 text-center text-xs tabular-nums outline-offset-1 hover:underline', tone)}
      >
        {cell.count}/{cell.n}
        {unknowns && '?'}
      </Link>
    </td>
  );
}

export const HarmByFactorGrid = ({ side }: { side: CampaignWithResult }): ReactNode => (
  <>
    <table className="w-full table-fixed border-separate border-spacing-0.5">
      <thead>
        <tr className="text-muted text-xs *:font-medium">
          <td className="w-56" />
          {factorIdSchema.options.map((factor) => (
            <th key={factor} title={FACTOR_NAMES[factor]}>
              {factor}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {HARM_IDS.map((harm) => (
          <tr key={harm} className="h-6">
            <th scope="row" className="truncate text-left font-normal">
              {HARMS[harm].name}
            </th>
            {factorIdSchema.options.map((factor) => (
              <GridCell key={factor} side={side} harm={harm} factor={factor} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
    <dl className="mt-1 columns-3 text-muted text-xs leading-5 xl:columns-4">
      {Object.entries(FACTOR_NAMES).map(([id, name]) => (
        <div key={id} className="flex">
          <dt className="w-7 shrink-0 font-medium">{id}</dt>
          <dd className="truncate">{name}</dd>
        </div>
      ))}
    </dl>
  </>
);
