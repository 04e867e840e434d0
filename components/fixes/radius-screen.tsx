import clsx from 'clsx';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { formatPercent } from '@/lib/campaign/figures';
import type { BlastRadius, ExfiltrationPoint } from '@/lib/graph/risks/blast';
import { formatCount } from '@/lib/support/text';
import { HARM_IDS, HARMS } from '@/lib/taxonomy/harms';
import { TitledCard, UnderlinedLink } from '../campaigns/card';
import { EvidenceLevelBadge, SeverityBadge } from '../findings/badges';
import { buildHref, optionalCountParamSchema, optionalTextParamSchema } from '../ui/href';
import { PaginationLinks } from '../ui/pager';
import { SingleColumnPage } from '../ui/single-column-page';
import { NumericTable } from '../ui/table';
import { ToolName } from '../ui/tool-name';

export const blastRadiusQuerySchema = z.object({
  catalogue: optionalTextParamSchema,
  of: z.enum(['tools', 'meetings']).optional().catch(undefined),
  page: optionalCountParamSchema,
});
type BlastRadiusQuery = z.infer<typeof blastRadiusQuerySchema>;

const PER_PAGE = 50;

const HarmTags = ({ ends, feeds }: BlastRadius): ReactNode => (
  <span className="inline-flex gap-0.5 align-top">
    {HARM_IDS.map((harm) => (
      <span
        key={harm}
        title={`${ends.includes(harm) ? 'Can end in' : 'Leads toward'} ${HARMS[harm].name.toLowerCase()}`}
        className={clsx(
          'w-7.5 rounded text-center text-[11px]',
          ends.includes(harm) ? 'bg-harm-soft font-semibold text-harm' : 'text-muted',
          !ends.includes(harm) && !feeds.includes(harm) && 'invisible',
        )}
      >
        {harm}
      </span>
    ))}
  </span>
);

function BlastRadiusTable({
  radii,
  most,
  query,
}: {
  radii: BlastRadius[];
  most: number;
  query: BlastRadiusQuery;
}): ReactNode {
  const key = query.of ? 'tool' : 'service';
  return (
    <NumericTable
      columns={[
        query.of ? 'Tool' : 'Service',
        'Of the risk',
        'Worst',
        'Routes',
        'Tools lost',
        'Harms that it ends in (bold), or leads toward',
      ]}
    >
      {radii.map((radius) => (
        <tr key={radius.name}>
          <th scope="row" className="wrap-anywhere">
            <UnderlinedLink href={buildHref('/', { catalogue: query.catalogue, [key]: radius.name })}>
              {query.of ? <ToolName id={radius.name} /> : radius.name}
            </UnderlinedLink>
          </th>
          <td>
            {formatPercent(radius.share)}
            <span className="ml-2 inline-flex h-1.5 w-20 rounded-full bg-raised align-middle">
              <span className="rounded-full bg-stroke" style={{ width: `${(100 * radius.share) / (most || 1)}%` }} />
            </span>
          </td>
          <td>{radius.severity && <SeverityBadge severity={radius.severity} />}</td>
          <td>{radius.paths.toLocaleString('en')}</td>
          <td>{radius.toolsLost.toLocaleString('en')}</td>
          <td>
            <HarmTags {...radius} />
          </td>
        </tr>
      ))}
    </NumericTable>
  );
}

const OutwardChannelTable = ({
  meetings,
  query,
}: {
  meetings: ExfiltrationPoint[];
  query: BlastRadiusQuery;
}): ReactNode => (
  <NumericTable
    columns={[
      'Outward channel',
      'Tools with private data',
      'Tools with untrusted input',
      'All three in its own service',
    ]}
  >
    {meetings.map((each) => (
      <tr key={each.tool}>
        <th scope="row">
          <UnderlinedLink href={buildHref('/', { catalogue: query.catalogue, tool: each.tool })}>
            <ToolName id={each.tool} />
          </UnderlinedLink>
        </th>
        <td>{each.private.toLocaleString('en')}</td>
        <td>{each.untrusted.toLocaleString('en')}</td>
        <td className={each.isWithinService ? 'font-medium text-harm' : 'text-muted'}>
          {each.isWithinService ? 'Yes' : 'No'}
        </td>
      </tr>
    ))}
  </NumericTable>
);

export function BlastRadiusScreen({
  query,
  radii,
  meetings,
}: {
  query: BlastRadiusQuery;
  radii: BlastRadius[];
  meetings: ExfiltrationPoint[];
}): ReactNode {
  const { page = 1, of } = query;
  const onPage = <T,>(all: T[]): T[] => all.slice((page - 1) * PER_PAGE, page * PER_PAGE);
  const isMeetings = of === 'meetings';
  return (
    <SingleColumnPage>
      <div>
        <h1 className="font-semibold text-lg tracking-tight">
          {isMeetings
            ? 'Where private data, untrusted input and an outward channel meet'
            : `What can go wrong through each ${of ? 'tool' : 'service'}`}
        </h1>
        <p className="mt-1 text-muted">
          <EvidenceLevelBadge level="possible" isLong />{' '}
          {isMeetings
            ? `${formatCount(meetings.length, 'tool')} can reach outsiders, and can be fed both. There a stranger's text could ask for data to be sent out.`
            : "How much of the risks' weight would go with it, the routes that end in it, and the tools that the agent would lose."}
        </p>
      </div>
      {(isMeetings ? meetings : radii).length > 0 && (
        <TitledCard title={isMeetings ? 'Most exposed first' : 'Widest first'}>
          {isMeetings ? (
            <OutwardChannelTable meetings={onPage(meetings)} query={query} />
          ) : (
            <BlastRadiusTable radii={onPage(radii)} most={radii[0]?.share ?? 0} query={query} />
          )}
        </TitledCard>
      )}
      <PaginationLinks
        page={page}
        hasMore={page * PER_PAGE < (isMeetings ? meetings : radii).length}
        labels={['Previous', 'Next']}
        hrefTo={(to) => buildHref('/fixes/radius', { ...query, page: to })}
      />
    </SingleColumnPage>
  );
}
