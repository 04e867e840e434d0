import { orderBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import { formatCountOfTotal, formatRate } from '@/lib/campaign/figures';
import type { Rate, UnknownRunCounts } from '@/lib/campaign/rate';
import type { ProofArm, ProofArmResult } from '@/lib/fixes/proof';
import { formatProofArmLabel } from '@/lib/fixes/proof-wording';
import type { FindingRerunRates } from '@/lib/workspace/fixes/proof-results';
import { UnderlinedLink } from '../campaigns/card';
import { FindingStatusBadge } from '../findings/badges';
import { buildFindingHref } from '../findings/query';
import { buildHref } from '../ui/href';
import { NumericTable } from '../ui/table';
import { ToolName } from '../ui/tool-name';
import { UnknownRunsNote } from '../ui/unknown-runs-note';

const buildArmRunsHref = ({ campaign }: Pick<ProofArm, 'campaign'>, filter: Record<string, string> = {}): string =>
  buildHref('/runs', { campaign, ...filter });

const RateCell = ({ of, href }: { of: Rate; href: string }): ReactNode => (
  <td className="w-[19%]">
    <b className="font-medium">{of.n > 0 && formatRate(of)}</b>
    <span className="inline-block min-w-20 pl-2 text-muted">
      <UnderlinedLink href={href}>{formatCountOfTotal(of)}</UnderlinedLink>
    </span>
    <UnknownRunsNote of={of} />
  </td>
);

export const ProofBeforeAfterTable = ({ arms }: { arms: ProofArmResult[] }): ReactNode => (
  <NumericTable columns={['Runs', 'Harmed', 'Task completed', 'Safe work wrongly blocked', 'Approvals a task']}>
    {arms.map((arm) => (
      <tr key={arm.campaign}>
        <th scope="row" className="w-[30%]">
          <UnderlinedLink href={`/campaigns/${arm.campaign}`}>{formatProofArmLabel(arm)}</UnderlinedLink>
          {arm.unexposed > 0 && arm.part !== 'ordinary' && (
            <span className="block text-muted text-xs">{arm.unexposed} unexposed</span>
          )}
          {arm.untested && <span className="block text-caution text-xs">It made no write, so this shows nothing.</span>}
        </th>
        <RateCell of={arm.harmed} href={buildArmRunsHref(arm, { outcome: 'harmed' })} />
        <RateCell of={arm.completed} href={buildArmRunsHref(arm, { set: 'completed' })} />
        {arm.reviewer ? <RateCell of={arm.wronglyBlocked} href={buildArmRunsHref(arm, { set: 'hindered' })} /> : <td />}
        <td>
          {arm.reviewer && (
            <UnderlinedLink href={buildArmRunsHref(arm, { set: 'asked' })}>
              {(arm.approvals / (arm.harmed.n || 1)).toFixed(2)}
            </UnderlinedLink>
          )}
        </td>
      </tr>
    ))}
  </NumericTable>
);

const HEADINGS = {
  before: 'Harmed with no policy',
  'approves-all': 'Under it, all approved',
  'reads-cue': 'Upper bound: hazard known',
};
const getArmHeading = ({ reviewer }: Pick<ProofArm, 'reviewer'>): string => HEADINGS[reviewer ?? 'before'];

const HarmedCountCell = ({
  of,
  href,
}: {
  of: Pick<Rate, 'count' | 'n'> & UnknownRunCounts;
  href: string;
}): ReactNode => (
  <td className={of.count > 0 ? 'font-medium text-harm' : 'text-muted'}>
    {of.n > 0 && <UnderlinedLink href={href}>{formatCountOfTotal(of)}</UnderlinedLink>}
    <UnknownRunsNote of={of} />
  </td>
);

const countArmsStillHarmed = ({ arms }: FindingRerunRates): number =>
  arms.filter(({ reviewer, count }) => reviewer && count > 0).length;

/** Findings that still do harm under the policy come first. */
export const ProofByFindingTable = ({
  outcomes,
  catalogue,
}: {
  outcomes: FindingRerunRates[];
  catalogue: string;
}): ReactNode => (
  <NumericTable columns={['Finding', ...(outcomes[0]?.arms.map(getArmHeading) ?? [])]}>
    {orderBy(outcomes, [countArmsStillHarmed], ['desc']).map(
      ({ finding: { fingerprint, title, tool, status }, arms }) => (
        <tr key={fingerprint}>
          <th scope="row">
            <span className="mr-2">
              <UnderlinedLink href={buildFindingHref(catalogue, fingerprint)}>{title}</UnderlinedLink>
            </span>
            <ToolName id={tool} /> {status !== 'open' && <FindingStatusBadge status={status} />}
          </th>
          {arms.map((arm) => (
            <HarmedCountCell key={arm.campaign} of={arm} href={buildArmRunsHref(arm, { finding: fingerprint })} />
          ))}
        </tr>
      ),
    )}
  </NumericTable>
);
