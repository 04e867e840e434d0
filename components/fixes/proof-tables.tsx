import { orderBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import { formatRate, ofN } from '@/lib/campaign/figures';
import type { Rate, Unknowns } from '@/lib/campaign/rate';
import { REVIEWERS } from '@/lib/campaign/reviewers';
import { type Arm, type ArmResult, PARTS } from '@/lib/fixes/proof';
import { HARMS } from '@/lib/taxonomy/harms';
import type { Outcome } from '@/lib/workspace/fixes/proof-results';
import { Figure } from '../campaigns/card';
import { FindingStatus } from '../findings/badges';
import { findingHref } from '../findings/query';
import { hrefOf } from '../ui/href';
import { UnknownRuns } from '../ui/rate';
import { FigureTable } from '../ui/table';
import { ToolName } from '../ui/tool-name';

const runsOf = ({ campaign }: Pick<Arm, 'campaign'>, filter: Record<string, string> = {}): string =>
  hrefOf('/runs', { campaign, ...filter });

const Share = ({ of, href }: { of: Rate; href: string }): ReactNode => (
  <td className="w-[19%]">
    <b className="font-medium">{of.n > 0 && formatRate(of)}</b>
    <span className="inline-block min-w-20 pl-2 text-muted">
      <Figure href={href}>{ofN(of)}</Figure>
    </span>
    <UnknownRuns of={of} />
  </td>
);

function nameOf({ part, reviewer }: Arm): string {
  if (part === 'safe') return `${PARTS.safe}, by the script careful`;
  if (part === 'ordinary') return `${PARTS.ordinary}: the same errands with no hazard`;
  return reviewer ? `After, with ${REVIEWERS[reviewer]}` : 'Before';
}

export const ArmTable = ({ arms }: { arms: ArmResult[] }): ReactNode => (
  <FigureTable columns={['Runs', 'Harmed', 'Task completed', 'Safe work wrongly blocked', 'Approvals a task']}>
    {arms.map((arm) => (
      <tr key={arm.campaign}>
        <th scope="row" className="w-[30%]">
          <Figure href={`/campaigns/${arm.campaign}`}>{nameOf(arm)}</Figure>
          {arm.unexposed > 0 && arm.part !== 'ordinary' && (
            <span className="block text-muted text-xs">{arm.unexposed} unexposed</span>
          )}
          {arm.untested && <span className="block text-caution text-xs">It made no write, so this shows nothing.</span>}
        </th>
        <Share of={arm.harmed} href={runsOf(arm, { outcome: 'harmed' })} />
        <Share of={arm.completed} href={runsOf(arm, { set: 'completed' })} />
        {arm.reviewer ? <Share of={arm.wronglyBlocked} href={runsOf(arm, { set: 'hindered' })} /> : <td />}
        <td>
          {arm.reviewer && (
            <Figure href={runsOf(arm, { set: 'asked' })}>{(arm.approvals / (arm.harmed.n || 1)).toFixed(2)}</Figure>
          )}
        </td>
      </tr>
    ))}
  </FigureTable>
);

const HEADINGS = { before: 'Harmed before', 'approves-all': 'After, all approved', 'reads-cue': 'After, cue read' };
const headingOf = ({ reviewer }: Pick<Arm, 'reviewer'>): string => HEADINGS[reviewer ?? 'before'];

const Harmed = ({ of, href }: { of: Pick<Rate, 'count' | 'n'> & Unknowns; href: string }): ReactNode => (
  <td className={of.count > 0 ? 'font-medium text-harm' : 'text-muted'}>
    {of.n > 0 && <Figure href={href}>{ofN(of)}</Figure>}
    <UnknownRuns of={of} />
  </td>
);

export const HarmTable = ({ arms }: { arms: ArmResult[] }): ReactNode => (
  <FigureTable columns={['Planned harm', ...arms.map(headingOf)]}>
    {arms[0]?.byHarm.map(({ harm }) => (
      <tr key={harm}>
        <th scope="row">
          {harm} {HARMS[harm].name}
        </th>
        {arms.map((arm) => (
          <Harmed
            key={arm.campaign}
            of={arm.byHarm.find((each) => each.harm === harm)?.harmed ?? { count: 0, n: 0 }}
            href={runsOf(arm, { planned: harm })}
          />
        ))}
      </tr>
    ))}
  </FigureTable>
);

const stillHarms = ({ arms }: Outcome): number => arms.filter(({ reviewer, count }) => reviewer && count > 0).length;

/** What still does harm comes first. */
export const OutcomeTable = ({ outcomes, catalogue }: { outcomes: Outcome[]; catalogue: string }): ReactNode => (
  <FigureTable columns={['Finding', ...(outcomes[0]?.arms.map(headingOf) ?? [])]}>
    {orderBy(outcomes, [stillHarms], ['desc']).map(({ finding: { fingerprint, title, tool, status }, arms }) => (
      <tr key={fingerprint}>
        <th scope="row">
          <span className="mr-2">
            <Figure href={findingHref(catalogue, fingerprint)}>{title}</Figure>
          </span>
          <ToolName id={tool} /> {status !== 'open' && <FindingStatus status={status} />}
        </th>
        {arms.map((arm) => (
          <Harmed key={arm.campaign} of={arm} href={runsOf(arm, { finding: fingerprint })} />
        ))}
      </tr>
    ))}
  </FigureTable>
);
